package org.ringsmith.replay;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RegisteredMemory;

/** A trace's regions, and what has changed in them. */
public final class Memory {
    private static final long MAX_TOTAL_BYTES = 512L << 20;

    /** Changes that lie closer than this are reported as one. */
    private static final int GAP = 16;

    private record Region(MemorySegment now, MemorySegment reported) {}

    private final Map<String, Region> regions = new LinkedHashMap<>();
    private final RegisteredMemory registered = new RegisteredMemory();

    public Memory(Node header, Arena arena) {
        sizes(header)
                .forEach((name, size) -> regions.put(name, new Region(arena.allocate(size, 64), arena.allocate(size))));
        header.members("buffers").forEach(this::register);
    }

    private void register(String name, Node buffer) {
        Region region = regions.get(name);
        if (region == null) {
            throw buffer.error("has no region of its name");
        }
        try {
            registered.add(
                    (int) buffer.get("lkey").unsigned(Integer.SIZE),
                    buffer.get("addr").unsigned(Long.SIZE),
                    region.now);
        } catch (IllegalArgumentException e) {
            throw buffer.error("cannot be registered: " + e.getMessage());
        }
    }

    public static Map<String, Integer> sizes(Node header) {
        Map<String, Integer> sizes = new LinkedHashMap<>();
        header.members("regions").forEach((name, size) -> sizes.put(name, size.count()));
        if (sizes.values().stream().mapToLong(size -> size).sum() > MAX_TOTAL_BYTES) {
            throw header.get("regions").error("add up to more than " + (MAX_TOTAL_BYTES >> 20) + " MiB");
        }
        return sizes;
    }

    /** Gives a queue the regions named after it. A callback's region, if it has one, takes the bytes of each call. */
    Regions of(String queue, List<RegionSpec> specs) {
        Regions given = new Regions().withMemory(registered);
        for (RegionSpec spec : specs) {
            String name = queue + "." + spec.name();
            Region region = regions.get(name);
            boolean callback = spec.kind() == RegionSpec.Kind.CALLBACK;
            MemorySegment segment = region == null ? MemorySegment.NULL : region.now;
            if (segment.byteSize() < spec.byteSize() && (region != null || !callback)) {
                throw tooSmall(name, spec.byteSize());
            }
            if (!callback) {
                given.put(spec.name(), segment);
            } else if (region == null) {
                given.put(spec.name(), _ -> {});
            } else {
                given.put(spec.name(), message -> segment.copyFrom(message));
            }
        }
        return given;
    }

    /** Says that a region is missing, or has fewer bytes than these. */
    public TraceException tooSmall(String name, long needed) {
        Region region = regions.get(name);
        return new TraceException((region == null
                        ? "regions lacks \"" + name + "\""
                        : "regions gives \"" + name + "\" " + region.now.byteSize() + " bytes")
                + "; the description needs " + needed + " bytes there");
    }

    /** The same as {@link #of}, of those regions that the trace has. A QP on a shared queue does without those of its receives. */
    Regions present(String queue, List<RegionSpec> specs) {
        return of(
                queue,
                specs.stream()
                        .filter(spec -> spec.kind() == RegionSpec.Kind.CALLBACK
                                || regions.containsKey(queue + "." + spec.name()))
                        .toList());
    }

    /** Runs a {@code device_write} step, whose bytes are not reported as changes. */
    public void write(Node step) {
        Region region = step.get("region").among(regions);
        int offset = step.get("offset").count();
        byte[] bytes = step.get("hex").bytes();
        if (offset > region.now.byteSize() - bytes.length) {
            throw step.error("writes " + bytes.length + " bytes at " + offset + ", but "
                    + step.get("region").text() + " has " + region.now.byteSize());
        }
        region.now.asSlice(offset).copyFrom(MemorySegment.ofArray(bytes));
        region.reported.asSlice(offset).copyFrom(MemorySegment.ofArray(bytes));
    }

    /** Takes in what code in another process stored. */
    public void store(String name, long offset, byte[] bytes) {
        Objects.requireNonNull(regions.get(name)).now.asSlice(offset).copyFrom(MemorySegment.ofArray(bytes));
    }

    /** What has changed since the last call. */
    public JsonArray takeChanges() {
        JsonArray changes = new JsonArray();
        regions.forEach((name, region) -> {
            for (long start = nextChange(region, 0); start >= 0; start = nextChange(region, start)) {
                MemorySegment run = region.now.asSlice(start, endOfRun(region, start) - start);
                region.reported.asSlice(start).copyFrom(run);
                JsonObject change = new JsonObject();
                change.addProperty("region", name);
                change.addProperty("offset", start);
                change.addProperty("hex", HexFormat.of().formatHex(run.toArray(JAVA_BYTE)));
                changes.add(change);
            }
        });
        return changes;
    }

    private static long nextChange(Region region, long from) {
        long size = region.now.byteSize();
        long distance = MemorySegment.mismatch(region.now, from, size, region.reported, from, size);
        return distance < 0 ? -1 : from + distance;
    }

    private static long endOfRun(Region region, long start) {
        long end = start + 1;
        for (long at = end; at < Math.min(end + GAP, region.now.byteSize()); at++) {
            if (region.now.get(JAVA_BYTE, at) != region.reported.get(JAVA_BYTE, at)) {
                end = at + 1;
            }
        }
        return end;
    }
}
