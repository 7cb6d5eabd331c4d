// Shapes, written as `wasm/src/arguments.rs` reads them and read as `wasm/src/results.rs` writes them.

import { wrong } from "./errors.js";
import { getCell, getPoints, getVec2 } from "./results.js";
import type { Point, Shape, ShapeKeys, ShapeView, Tile, Tiles } from "./types.js";
import {
  ORIGIN,
  checkArray,
  checkKeys,
  checkObject,
  listOf,
  putAngle,
  putCell,
  putFlag,
  putNumber,
  putPoint,
  putPoints,
  putSymbol,
  putText,
} from "./values.js";
import { getFlag, getFloat, getList, getSymbol, getText, putList, putOptional, putWord } from "./words.js";

const PUTTERS: { [Key in keyof ShapeKeys]: (value: ShapeKeys[Key], key: string) => void } = {
  circle: putNumber,
  rect: putSize,
  capsule: putSize,
  segment: (ends, key) => putPoints(ends, key, 2),
  polygon: putPoints,
  polyline: putPoints,
  tiles: putTiles,
  roundedRect(value, key) {
    checkKeys(value, key, ["size", "radius"]);
    putPoint(value.size, "size");
    putNumber(value.radius, "radius");
  },
  sector(value, key) {
    checkKeys(value, key, ["radius", "spread"]);
    putNumber(value.radius, "radius");
    putAngle(value.spread, "spread");
  },
};

function putSize(size: Point, key: string): void {
  // Its x and y are a position.
  if (Object(size).width !== undefined) throw wrong(key, size, "a size: [width, height]");
  putPoint(size, key);
}

export const SHAPE_KEYS = Object.keys(PUTTERS) as (keyof ShapeKeys)[];
const TILE_KEYS = [...SHAPE_KEYS, "offset", "oneWay"];

export function shapeKeysIn(holder: Partial<Shape>): (keyof ShapeKeys)[] {
  return SHAPE_KEYS.filter((key) => holder[key] !== undefined);
}

/** Writes the shape of an object that may have other keys too. */
export function putShapeIn(holder: Partial<Shape>, name: string): void {
  const keys = shapeKeysIn(holder);
  if (keys.length !== 1) throw wrong(name, holder, `an object with exactly one of ${SHAPE_KEYS.join(", ")}`);
  putWord(SHAPE_KEYS.indexOf(keys[0]) + 1);
  PUTTERS[keys[0]](holder[keys[0]] as never, keys[0]);
}

export function putShape(shape: Shape): void {
  checkKeys(shape, "a shape", SHAPE_KEYS);
  putShapeIn(shape, "a shape");
}

function putTiles(tiles: Tiles, name: string): void {
  checkKeys(tiles, name, ["size", "rows", "extent", "cells", "legend"]);
  const { size, rows, extent, cells, legend = {} } = tiles;
  if ((extent === undefined ? cells : rows) !== undefined) {
    throw wrong(name, tiles, "made from rows, or else from an extent and cells");
  }
  putPoint(size, "size");
  putOptional(extent, (given) => putCell(given, "extent"));
  if (extent) {
    putList(checkArray(cells === undefined ? [] : cells, "cells"), (entry) => {
      putCell(entry?.[0], "a cell");
      putSymbol(entry[1], "a cell's tile");
    });
  } else {
    putList(checkArray(rows!, "rows"), (row) => putText(row, "a row"));
  }
  checkObject(legend, "legend");
  const entries = Object.entries(legend).flatMap(([symbol, all]) => listOf(all).map((tile) => ({ symbol, tile })));
  putList(entries, ({ symbol, tile }) => {
    putSymbol(symbol, "a key of the legend");
    checkKeys(tile, "a tile", TILE_KEYS);
    if (tile.tiles) throw wrong("a tile", tile, "a shape other than a grid");
    putShapeIn(tile, "a tile");
    const { offset = ORIGIN, oneWay = false } = tile;
    putPoint(offset, "offset");
    putFlag(oneWay, "oneWay");
  });
}

function getTiles(): Tiles {
  const [size, extent, cells] = [getVec2(), getCell(), getList(() => [getCell(), getSymbol()] as const)];
  const legend: Record<string, Tile[]> = {};
  getList(() => (legend[getSymbol()] ??= []).push({ ...getShape(), offset: getVec2(), oneWay: getFlag() }));
  return { size, extent, cells, legend };
}

const GETTERS: Record<string, () => unknown> = { circle: getFloat, rect: getVec2, capsule: getVec2, tiles: getTiles };

export function getShape(): ShapeView {
  const key = getText();
  return { [key]: (GETTERS[key] ?? getPoints)() } as ShapeView;
}
