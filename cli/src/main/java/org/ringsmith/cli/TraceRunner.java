package org.ringsmith.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.ReplayManifest;
import org.ringsmith.replay.DeviceClasses;
import org.ringsmith.replay.Form;
import org.ringsmith.replay.Replayer;
import org.ringsmith.replay.SourceCompiler;
import org.ringsmith.replay.Trace;
import org.ringsmith.replay.TraceException;

/** The part of {@code replay} that needs Java 25. It compiles each device when a trace first names it. */
final class TraceRunner {
    private final List<Device> devices;
    private final Form form;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Map<String, DeviceClasses> compiled = new HashMap<>();

    TraceRunner(List<Device> devices, ReplayCommand.PostingForm form, PrintWriter out, PrintWriter err) {
        this.devices = devices;
        this.form = Form.valueOf(form.name());
        this.out = out;
        this.err = err;
    }

    /** Returns the exit status for this trace. */
    int run(Path file, boolean check) {
        try {
            Trace trace = Trace.read(file);
            List<Device> named = devices.stream()
                    .filter(each -> each.name().equals(trace.device()))
                    .toList();
            if (named.size() != 1) {
                return refuse(
                        file.toString(),
                        "the trace is for the device " + trace.device() + ", but PATH has " + choice(named));
            }
            DeviceClasses classes = compiled.computeIfAbsent(trace.device(), name -> compile(named.getFirst()));
            if (check) {
                return report(file, Replayer.check(trace, classes, form));
            }
            out.println(Replayer.replay(trace, classes, form));
            return ExitStatus.OK;
        } catch (TraceException e) {
            return refuse(file + (e.line() > 0 ? ":" + e.line() : ""), String.valueOf(e.getMessage()));
        } catch (GenerationException e) {
            err.println(e.getMessage());
            return ExitStatus.ERRORS;
        } finally {
            out.flush();
        }
    }

    private String choice(List<Device> named) {
        if (!named.isEmpty()) {
            return "several of that name; name one file";
        }
        return devices.isEmpty()
                ? "no device"
                : "only " + devices.stream().map(Device::name).collect(Collectors.joining(", "));
    }

    private static DeviceClasses compile(Device device) {
        Map<String, String> sources = JavaGenerator.generate(device).stream()
                .collect(Collectors.toMap(GeneratedFile::path, GeneratedFile::text));
        return new DeviceClasses(ReplayManifest.of(device), SourceCompiler.compile(sources));
    }

    private int report(Path file, Replayer.Verdict verdict) {
        if (!verdict.faults().isEmpty()) {
            verdict.faults().forEach(fault -> out.println(file + ": " + fault));
            return ExitStatus.ERRORS;
        }
        out.println(file + ": ok, " + verdict.steps() + (verdict.steps() == 1 ? " step" : " steps"));
        if (verdict.expectations() == 0) {
            err.println(file + ": warning: no step has an \"expect\", so nothing was compared");
        }
        return ExitStatus.OK;
    }

    private int refuse(String place, String problem) {
        err.println(place + ": error: " + problem);
        return ExitStatus.USAGE;
    }
}
