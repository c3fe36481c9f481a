// Levels from the visitor's files.

import { Level } from "./level.js";

const MOST_BYTES = 1 << 21;
const FORMAT = "A map has rows of . for ground and # for walls, or is a Moving AI .map file.";
// A Moving AI header, or a first line of nothing but cells.
const OPENING = /^\s*(type\s+octile|(height|width)\s+\d|[.G#@OTSW_]+[ \t]*(\r|\n|$))/i;

// Throws an error whose message is for the visitor.
export async function readMap(file) {
  // The library's line and column help with a map that has a slip, but not with a letter or a picture.
  if (!OPENING.test(await file.slice(0, 1024).text())) throw new Error(`Not a map: ${file.name}. ${FORMAT}`);
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large. This page takes maps of up to 2 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new Level(file.name, bytes);
  } catch (cause) {
    throw new Error(`Not a map: ${file.name} (${cause.message}). ${FORMAT}`, { cause });
  }
}
