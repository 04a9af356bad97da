package org.ringsmith.server.completion;

import java.util.List;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.ringsmith.dsl.symbol.Offer;

/** Skeletons of declarations. Each is offered where its rule of the grammar can start. */
final class Snippets {
    private record Snippet(String label, String rule, String description, String body) {}

    private static final List<Snippet> ALL = List.of(
            new Snippet("device", "DeviceDecl", "A device", """
                    device ${1:acme} {
                      $0
                    }"""),
            new Snippet("device extends", "DeviceDecl", "A generation that states only what differs", """
                    device ${1:acme2} extends ${2:acme} {
                      $0
                    }"""),
            new Snippet("layout", "LayoutDecl", "A descriptor with a checked size", """
                    layout ${1:Segment} size ${2:8} {
                      ${3:addr}: ${4|le64,be64,le32,be32,le16,be16,u8|}$0
                    }"""),
            new Snippet("word", "FieldDecl", "A word that is divided into bit fields", """
                    ${1:control}: ${2|le32,be32,le64,be64,le16,be16,u8|} {
                      [${3:7}:${4:0}] ${5:opcode}$0
                    }"""),
            new Snippet("union", "UnionDecl", "Members that share bytes on purpose", """
                    union {
                      ${1:immediate}: ${2:be32}
                      ${3:remote_key}: ${4:le32}$0
                    }"""),
            new Snippet("enum", "EnumDecl", "Named codes", """
                    enum ${1:Opcode} {
                      ${2:WRITE} = ${3:0}$0
                    }"""),
            new Snippet("flags", "EnumDecl", "Named bits", """
                    flags ${1:Access} {
                      ${2:local_write} = ${3:1}$0
                    }"""),
            new Snippet("errors", "ErrorsDecl", "Error codes, with their texts and statuses", """
                    errors ${1:Syndrome} {
                      OK = 0 "no error" -> success$0
                      else -> general_err
                    }"""),
            new Snippet("map", "MapDecl", "A table from codes to codes", """
                    map ${1:Completed}(${2:op}: ${3:Opcode}) -> ${4:WcOpcode} {
                      ${5:WRITE} -> ${6:rdma_write}$0
                    }"""),
            new Snippet("context", "ContextDecl", "Values that are fixed when a queue is created", """
                    context ${1:Qp} key ${2:qpn} {
                      $2: u24
                      depth: 1..${3:32768}$0
                    }"""),
            new Snippet("requests", "RequestsDecl", "Kinds of request, with their operands", """
                    requests ${1:Request}(${2:id}: ${3:u64}) {
                      ${4:submit}(${5:addr}: ${6:u64})$0
                    }"""),
            new Snippet("result", "ResultDecl", "What a completion tells its caller", """
                    result ${1:Result} {
                      ${2:id}: ${3:u64}$0
                    }"""),
            new Snippet("queue takes", "QueueDecl", "A work queue", """
                    queue ${1:WorkQueue} of ${2:Qp} takes ${3:Request} {
                      ring ${4:sq} { depth = depth  slot_size = ${5:16} }
                      register doorbell: ${6:Doorbell}

                      entry {
                        write ${7:Segment} { ${8:addr} = $8$0 }
                      }

                      publish { write doorbell { ${9:index} = $4.next } }
                    }"""),
            new Snippet("pool", "RingDecl", "Slots that are taken and freed in any order", """
                    pool ${1:srq} { depth = ${2:depth}  slot_size = ${3:16} }$0"""),
            new Snippet("linked pool", "RingDecl", "A pool in which each slot names the next", """
                    linked pool ${1:srq} { depth = ${2:depth}  slot_size = ${3:32} }$0"""),
            new Snippet("ring", "RingDecl", "Slots that are taken in their order", """
                    ring ${1:sq} { depth = ${2:depth}  slot_size = ${3:16} }$0"""),
            new Snippet("combining ring", "RingDecl", "A ring that lies on the card", """
                    combining ring ${1:sq} { depth = ${2:depth}  slot_size = ${3:64} }$0"""),
            new Snippet("counter", "CounterDecl", "A number that moves on with each request", """
                    counter ${1:posted}: ${2:u16} step ${3:1}$0"""),
            new Snippet("filler", "FillerDecl", "What goes in the slots before a boundary", """
                    filler { write ${1:Nop} { $0 } }"""),
            new Snippet("release", "ReleaseDecl", "What hands a consumed slot back to the device", """
                    release { ${1:valid} = ${2:false}$0 }"""),
            new Snippet("extension", "ExtensionDecl", "A second slot that some completions take", """
                    extension ${1:more}: ${2:Extension} if ${3:cqe}.${4:extended}$0"""),
            new Snippet("queue gives", "QueueDecl", "A completion queue", """
                    queue ${1:CompletionQueue} of ${2:Cq} gives ${3:Result} {
                      ring { depth = depth  slot_size = ${4:8} }

                      entry cqe: ${5:Cqe} when cqe.${6:phase} == ring.phase(1) {
                        ends ${7:WorkQueue}(cqe.${8:qpn}) oldest
                        ${9:id} = request.$9$0
                      }

                      publish {}
                    }"""));

    private Snippets() {}

    static void offer(Offer offer, Proposals proposals) {
        int start = offer.word().offset();
        for (Snippet snippet : ALL) {
            // A register may start with "combining" too. Such a ring can stand just where a pool can.
            String first = snippet.body().split(" ", 2)[0].replace("combining", "pool");
            if (offer.starts().contains(snippet.rule())
                    && (first.startsWith("$") || offer.keywords().contains(first))) {
                CompletionItem item =
                        proposals.add(snippet.label(), CompletionItemKind.Snippet, snippet.description(), start);
                // An editor turns the tabs into its own indentation.
                proposals.expand(
                        item,
                        start,
                        start + offer.word().length(),
                        snippet.body().replaceAll("(?m)\\G  |^  ", "\t"));
            }
        }
    }
}
