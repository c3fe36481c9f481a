// The C header's values and structs, in the memory of a module with 32-bit pointers.

const SCALARS = {
  char: ["Uint8", 1],
  uint8_t: ["Uint8", 1],
  int32_t: ["Int32", 4],
  uint32_t: ["Uint32", 4],
  uint64_t: ["BigUint64", 8],
  float: ["Float32", 4],
  double: ["Float64", 8],
  WwStatus: ["Int32", 4],
  WwId: ["BigUint64", 8],
};

const isPointer = (type) => type.endsWith("*");
const roundUp = (number, step) => Math.ceil(number / step) * step;

export const pointee = (type) => type.replace("const ", "").slice(0, -1);

export class Memory {
  #module;
  #structs;
  #layouts = new Map();
  #lent = [];

  constructor(module, structs) {
    this.#module = module;
    this.#structs = structs;
  }

  // The buffer is replaced whenever the memory grows.
  get view() {
    return new DataView(this.#module.HEAPU8.buffer);
  }

  layout(type) {
    if (!this.#layouts.has(type)) this.#layouts.set(type, this.#layOut(type));
    return this.#layouts.get(type);
  }

  #layOut(type) {
    const struct = this.#structs[type];
    if (!struct || struct.isHandle) {
      const [scalar, size] = SCALARS[isPointer(type) ? "uint32_t" : struct ? "uint64_t" : type];
      return { scalar, size, alignment: size };
    }
    const fields = {};
    let [end, alignment] = [0, 1];
    for (const { name, type } of struct.fields) {
      const field = this.layout(type);
      fields[name] = { type, offset: roundUp(end, field.alignment) };
      end = fields[name].offset + field.size;
      alignment = Math.max(alignment, field.alignment);
    }
    return { fields, size: roundUp(end, alignment), alignment, init: struct.init };
  }

  // Zeroed room, which lasts until `release`.
  borrow(bytes) {
    const address = this.#module._calloc(Math.max(bytes, 1), 1);
    if (!address) throw new Error("The page has run out of memory.");
    this.#lent.push(address);
    return address;
  }

  release() {
    this.#lent.splice(0).forEach((address) => this.#module._free(address));
  }

  // Copies in a value or an array of them. Fields that are left out get the library's defaults.
  store(type, value) {
    if (value === null) return 0;
    if (value instanceof Uint8Array) {
      const address = this.borrow(value.length);
      this.#module.HEAPU8.set(value, address);
      return address;
    }
    const items = Array.isArray(value) ? value : [value];
    const { size, init, fields } = this.layout(type);
    const address = this.borrow(size * items.length);
    items.forEach((item, index) => {
      if (init) this.#module[`_${init}`](address + index * size, size);
      this.#write(address + index * size, type, fields?.size ? { size, ...item } : item);
    });
    return address;
  }

  #write(address, type, value) {
    const { scalar, fields } = this.layout(type);
    if (scalar) {
      const number = isPointer(type) ? this.store(pointee(type), value) : value;
      this.view[`set${scalar}`](address, number, true);
      return;
    }
    for (const [name, part] of Object.entries(value))
      this.#write(address + fields[name].offset, fields[name].type, part);
  }

  read(address, type, view = this.view) {
    const { scalar, fields } = this.layout(type);
    if (scalar) return view[`get${scalar}`](address, true);
    const parts = Object.entries(fields).map(([name, field]) => [
      name,
      this.read(address + field.offset, field.type, view),
    ]);
    return Object.fromEntries(parts);
  }
}

// A list that the library has written. It stays as bytes, as an object for each of a horde would cost more than its step.
export class Records {
  #memory;
  #type;
  #layout;
  #bytes;

  constructor(memory, address, type, length) {
    this.length = length;
    this.#memory = memory;
    this.#type = type;
    this.#layout = memory.layout(type);
    this.#bytes = new DataView(memory.view.buffer.slice(address, address + length * this.#layout.size));
  }

  *[Symbol.iterator]() {
    for (let index = 0; index < this.length; index++) {
      yield this.#memory.read(index * this.#layout.size, this.#type, this.#bytes);
    }
  }

  // A function that gives one number of the record at an index, as in `column("position", "x")`.
  column(...path) {
    let [layout, start] = [this.#layout, 0];
    for (const name of path) {
      start += layout.fields[name].offset;
      layout = this.#memory.layout(layout.fields[name].type);
    }
    const [get, stride] = [this.#bytes[`get${layout.scalar}`].bind(this.#bytes), this.#layout.size];
    return (index) => get(start + index * stride, true);
  }
}
