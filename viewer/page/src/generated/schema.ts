// Written by scripts/generate from the schemas. Do not edit.
import type { Schema } from "../../../../clients/typescript/src/schema.js";

export const schema: Schema = {
  bool: {"kind":"scalar","scalar":"bool","size":1,"alignment":1},
  uint8: {"kind":"scalar","scalar":"uint8","size":1,"alignment":1},
  uint16: {"kind":"scalar","scalar":"uint16","size":2,"alignment":2},
  uint32: {"kind":"scalar","scalar":"uint32","size":4,"alignment":4},
  uint64: {"kind":"scalar","scalar":"uint64","size":8,"alignment":8},
  int64: {"kind":"scalar","scalar":"int64","size":8,"alignment":8},
  float: {"kind":"scalar","scalar":"float","size":4,"alignment":4},
  double: {"kind":"scalar","scalar":"double","size":8,"alignment":8},
  bits64: {"kind":"scalar","scalar":"bits64","size":8,"alignment":8},
  string: {"kind":"string"},
  ViewFrame: {"kind":"table","slots":7,"fields":[{"name":"update","type":"uint8","at":0,"list":true},{"name":"layout","type":"bits64","at":1,"default":"0"},{"name":"contacts","type":"double","at":2,"list":true},{"name":"commands","type":"string","at":3,"list":true},{"name":"command_count","type":"uint32","at":4,"default":0},{"name":"resimulated","type":"bool","at":5,"default":false},{"name":"game","type":"uint8","at":6,"list":true}]},
  ViewLayout: {"kind":"table","slots":3,"fields":[{"name":"key","type":"bits64","at":0,"default":"0"},{"name":"snapshot","type":"uint8","at":1,"list":true},{"name":"figures","type":"uint8","at":2,"list":true}]},
  ViewWindow: {"kind":"table","slots":2,"fields":[{"name":"frames","type":"ViewFrame","at":0,"list":true},{"name":"layouts","type":"ViewLayout","at":1,"list":true}]},
};
