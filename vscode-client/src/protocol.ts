// Ringsmith's additions to the Language Server Protocol.
import type { Location, Position, TextDocumentIdentifier } from "vscode-languageclient";

export interface Place {
  textDocument: TextDocumentIdentifier;
  position?: Position;
}

export interface Diagram {
  device: string;
  layout: string;
  svg: string;
  /** An element of the SVG gives its index here as `data-shape`. */
  shapes: { location?: Location }[];
}

export interface Dump {
  text: string;
  /** Without it, the server tries the bundled devices. */
  device?: string;
  layout?: string;
  wordOrder?: string;
  all?: boolean;
}

export interface Requests {
  diagram: { params: Place; result: Diagram | null };
  queueView: { params: Place & { choices: Record<string, string> }; result: { queue: string; html: string } | null };
  javaPreview: { params: Place; result: { path: string; text: string } };
  generate: { params: { uris: string[]; outputDirectory: string; target: string }; result: { files: string[] } };
  diff: { params: { textDocument: TextDocumentIdentifier; gitRef: string }; result: { html: string } };
  decode: { params: Dump; result: { text: string } };
  javaDeclaration: { params: { uri: string; text: string; position: Position }; result: { location: Location } };
  devices: { params: Record<string, never>; result: string[] };
}
