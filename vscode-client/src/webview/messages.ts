import type { Location } from "vscode-languageclient";

export interface ShapeState {
  location?: Location;
  atCursor: boolean;
}

export type ToPage = { svg: string; shapes: ShapeState[] } | { notice: string };

export type FromPage = "ready" | { open: Location };
