// The C API for JavaScript: `ww.grid_create(null)` calls `ww_grid_create`, and `ww.NO_ROUTE` is `WW_NO_ROUTE`.
// Strides and the counts of arrays are filled in, outputs are returned, and a status other than WW_OK is thrown.

import { download } from "./download.js";
import { Memory, Records, pointee } from "./memory.js";
import createModule from "./wendway.js";

const [module, header] = await Promise.all([createModule(), download("header.json").then((file) => file.json())]);
const memory = new Memory(module, header.structs);
const capacities = new Map();

export class Refusal extends Error {
  constructor(status) {
    super(module.UTF8ToString(module._ww_last_message()));
    this.status = status;
  }
}

// The time spent inside the library, for whoever shows it to read and reset.
export const clock = { milliseconds: 0 };

export const ww = { sizeOf: (type) => memory.layout(type).size };
for (const [name, value] of Object.entries(header.constants)) ww[name.replace("WW_", "")] = parseInt(value);
for (const name of Object.keys(header.functions)) ww[name.replace("ww_", "")] = (...given) => call(name, given);

// The result of some work, or null if there is no route.
export function ifRouted(work) {
  try {
    return work();
  } catch (error) {
    if (error.status === ww.NO_ROUTE || error.status === ww.OFF_GRID) return null;
    throw error;
  }
}

function call(name, given) {
  try {
    const capacity = capacities.get(name) ?? 64;
    const { passed, outputs } = marshal(header.functions[name], [...given], capacity);
    const start = performance.now();
    const status = module[`_${name}`](...passed);
    clock.milliseconds += performance.now() - start;
    const length = outputs.out_count && memory.read(outputs.out_count.address, "uint32_t");
    if (status === ww.BUFFER_TOO_SMALL) {
      capacities.set(name, length);
      return call(name, given);
    }
    if (status !== ww.OK) throw new Refusal(status);
    const [first] = Object.values(outputs);
    const count = length ?? first?.count;
    if (count !== undefined) return new Records(memory, first.address, first.type, count);
    const results = Object.values(outputs).map(({ address, type }) => memory.read(address, type));
    return results.length > 1 ? results : results[0];
  } finally {
    memory.release();
  }
}

// It tells what each parameter is for by the conventions of docs/c-api.md.
function marshal(parameters, given, capacity) {
  const outputs = {};
  let stride, arrayLength, count;
  const passed = parameters.map(({ name, type }, place) => {
    if (name === "stride") return stride;
    if (name === "capacity") return capacity;
    if (name.startsWith("out_")) {
      const output = { type: pointee(type), count: ["out_ids", "out_points"].includes(name) ? count : undefined };
      const isList = parameters[place + 1]?.name === "stride";
      const { size, fields } = memory.layout(output.type);
      stride = size;
      output.address = fields?.size
        ? memory.store(output.type, {})
        : memory.borrow(size * (isList ? capacity : (output.count ?? 1)));
      outputs[name] = output;
      return output.address;
    }
    if (/count$|^length$/.test(name)) return (count = arrayLength ?? given.shift());
    const value = given.shift();
    if (!type.endsWith("*")) return memory.layout(type).scalar ? value : memory.store(type, value);
    stride = memory.layout(pointee(type)).size;
    arrayLength = value?.length;
    return memory.store(pointee(type), value);
  });
  return { passed, outputs };
}
