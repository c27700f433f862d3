// Colyseus's state holds only positions, which the game owns. All else reaches clients as hitwire's Outputs.
import { Encoder, type SchemaType, schema } from "@colyseus/schema";

// The default is too small for the whole state of a crowded room.
Encoder.BUFFER_SIZE = 32 * 1024;

export const Body = schema({ x: "float32", y: "float32" }, "Body");
export type Body = SchemaType<typeof Body>;

export const State = schema({ bodies: { map: Body } }, "State");
export type State = SchemaType<typeof State>;
