import type { Location } from "vscode-languageclient";

export interface ShapeState {
  location?: Location;
  atCursor: boolean;
}

export type ToPage = { svg: string; shapes: ShapeState[] } | { queue: string } | { notice: string };

export type FromQueue = { open: Location } | { choose: Record<string, string> };

export type FromPage = "ready" | FromQueue;
