package org.ringsmith.replay.c;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ringsmith.replay.Destinations;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Node;
import org.ringsmith.replay.Operand;
import org.ringsmith.replay.Poster;
import org.ringsmith.replay.Request;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WrOpcode;

/** The commands for {@code post_send}, {@code post_recv} and {@code post_srq_recv}. */
final class Posts {
    /** By the numbers that {@code wire.c} gives them. */
    private static final List<Integer> STATUSES = List.of(Post.OK, Post.FULL, Post.UNSUPPORTED, Post.INVALID);

    private final CForm form;
    private final Map<String, Node> kinds;
    private final Map<String, String> opcodes;
    private final List<Operand> addedOperands;
    private final Destinations destinations;

    Posts(Node header, Manifest manifest, CForm form) {
        this.form = form;
        kinds = manifest.facts().members("kinds");
        opcodes = Request.opcodes(kinds.keySet().stream().filter(this::isOwn).collect(Collectors.toSet()));
        addedOperands = manifest.addedOperands();
        destinations = new Destinations(header);
    }

    Exchange send(TraceQueue queue, List<Node> wrs) {
        List<Request> requests = wrs.stream().map(wr -> Request.of(wr, opcodes)).toList();
        long datagrams = requests.stream().filter(this::isDatagram).count();
        if (form == CForm.VERBS
                && requests.stream().allMatch(this::fitsVerbs)
                && (datagrams == 0 || datagrams == requests.size())) {
            return exchange(queue.start(Command.POST_SEND_VERBS)
                    .list(requests.stream().map(this::asVerbs).toList())
                    .truth(datagrams > 0));
        }
        return append(
                queue, requests.stream().map(request -> calls(queue, request)).toList());
    }

    Exchange receive(TraceQueue queue, List<Node> wrs) {
        if (form == CForm.VERBS) {
            return exchange(queue.start(Command.POST_RECV_VERBS)
                    .list(wrs.stream()
                            .map(wr -> new Wire.Out().number(wrId(wr)).add(Wire.sges(Request.sgesOf(wr))))
                            .toList()));
        }
        return append(
                queue,
                wrs.stream()
                        .map(wr ->
                                List.of(withBuffers(queue, "recv", List.of(Wire.number(wrId(wr))), Request.sgesOf(wr))))
                        .toList());
    }

    private static long wrId(Node wr) {
        return wr.get("wr_id").unsigned(Long.SIZE);
    }

    private Exchange append(TraceQueue queue, List<List<Wire.Out>> requests) {
        return exchange(queue.start(Command.POST)
                .add(queue.call("publish"))
                .add(queue.call("abort"))
                .truth(form == CForm.BUILDER)
                .list(requests.stream().map(calls -> new Wire.Out().list(calls)).toList()));
    }

    private static Exchange exchange(Wire.Out command) {
        return new Exchange(command, reply -> Poster.result(reply.count(), STATUSES.get(reply.count())));
    }

    private boolean isOwn(String opcode) {
        Node kind = kinds.get(opcode);
        return kind != null && kind.get("own").bool();
    }

    private boolean isDatagram(Request request) {
        return request.wr().find("ah") != null
                && Set.of("send", "send_with_imm").contains(request.opcode());
    }

    private String kindOf(Request request) {
        return isDatagram(request) ? request.opcode().replace("send", "send_to") : request.opcode();
    }

    private List<Wire.Out> calls(TraceQueue queue, Request request) {
        List<Wire.Out> calls = new ArrayList<>();
        if (!addedOperands.isEmpty()) {
            calls.add(queue.call("reset_operands"));
        }
        for (Operand operand : addedOperands) {
            Node given = request.wr().find(operand.name());
            if (given != null) {
                calls.add(queue.call("set " + operand.name(), Wire.number(operand.numberInRange(given))));
            }
        }
        calls.add(post(queue, request));
        return calls;
    }

    private Wire.Out post(TraceQueue queue, Request request) {
        String name = kindOf(request);
        Node kind = kinds.get(name);
        if (kind == null) {
            return queue.call("unsupported");
        }
        List<Wire.Out> arguments = new ArrayList<>(List.of(Wire.number(request.wrId()), Wire.number(request.flags())));
        kind.items("operands").forEach(operand -> arguments.add(argument(new Operand(operand), request)));
        String payload = kind.get("payload").text();
        List<byte[]> pieces = request.pieces();
        if (payload.equals("none") && (pieces == null || !isOwn(name))) {
            return postIfAny(queue, "post " + name, arguments);
        }
        if (pieces == null) {
            return withBuffers(queue, name, arguments, request.sges());
        }
        arguments.add(Wire.pieces(pieces));
        return payload.equals("inline") ? postIfAny(queue, "inline " + name, arguments) : queue.call("invalid");
    }

    private Wire.Out withBuffers(TraceQueue queue, String kind, List<Wire.Out> operands, SgeList sges) {
        List<Wire.Out> arguments = new ArrayList<>(operands);
        if (form == CForm.BUILDER && sges.count() == 1) {
            arguments.add(Wire.number(sges.addr(0)));
            arguments.add(Wire.number(Integer.toUnsignedLong(sges.length(0))));
            arguments.add(Wire.number(Integer.toUnsignedLong(sges.lkey(0))));
            return postIfAny(queue, "post " + kind, arguments);
        }
        arguments.add(Wire.sges(sges));
        return postIfAny(queue, "list " + kind, arguments);
    }

    /** A kind that the description rules out altogether has no function. */
    private static Wire.Out postIfAny(TraceQueue queue, String function, List<Wire.Out> arguments) {
        return queue.has(function) ? queue.call(function, arguments) : queue.call("unsupported");
    }

    private Wire.Out argument(Operand operand, Request request) {
        Node wr = request.wr();
        boolean isOwn = isOwn(request.opcode());
        Node holder = isOwn ? operand.holder(wr, request.opcode()) : wr;
        return switch (operand.type()) {
            case "destination" -> Wire.destination(destinations.of(wr));
            case "bytes" -> Wire.pieces(List.of(holder.get(operand.name()).bytes()));
            default ->
                switch (isOwn || wr.find(operand.name()) != null ? operand.valueIn(holder) : (Object) 0L) {
                    case Boolean truth -> Wire.number(truth ? 1 : 0);
                    case long[] numbers -> Wire.numbers(numbers);
                    case Object number -> Wire.number((Long) number);
                };
        };
    }

    private static Optional<WrOpcode> verbsOpcode(Request request) {
        return Arrays.stream(WrOpcode.values())
                .filter(opcode -> opcode.name().equalsIgnoreCase(request.opcode()))
                .findFirst();
    }

    private boolean fitsVerbs(Request request) {
        return verbsOpcode(request).isPresent()
                && kinds.containsKey(kindOf(request))
                && !isOwn(request.opcode())
                && addedOperands.stream().allMatch(operand -> request.wr().find(operand.name()) == null);
    }

    private Wire.Out asVerbs(Request request) {
        Node wr = request.wr();
        Node imm = wr.find("imm");
        List<byte[]> pieces = request.pieces();
        return new Wire.Out()
                .number(request.wrId())
                .add(pieces == null ? Wire.sges(request.sges()) : Wire.pieces(pieces))
                .number(verbsOpcode(request).orElseThrow().code())
                .number(request.flags() | (pieces == null ? 0 : Request.INLINE))
                .number(request.opcode().endsWith("_inv") ? wr.unsigned("invalidate_rkey", Integer.SIZE) : 0)
                .bytes(
                        imm == null || !request.opcode().endsWith("_imm")
                                ? new byte[0]
                                : ByteBuffer.allocate(Integer.BYTES)
                                        .putInt(imm.immediate())
                                        .array())
                .number(wr.unsigned("remote_addr", Long.SIZE))
                .number(wr.unsigned("rkey", Integer.SIZE))
                .number(wr.unsigned("compare_add", Long.SIZE))
                .number(wr.unsigned("swap", Long.SIZE))
                .add(isDatagram(request) ? Wire.destination(destinations.of(wr)) : Wire.number(0));
    }
}
