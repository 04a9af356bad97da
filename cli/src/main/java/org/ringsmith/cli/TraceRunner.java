package org.ringsmith.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.replay.ReplaySources;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.ReplayManifest;
import org.ringsmith.replay.DeviceClasses;
import org.ringsmith.replay.Form;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Replayer;
import org.ringsmith.replay.SourceCompiler;
import org.ringsmith.replay.Subject;
import org.ringsmith.replay.Trace;
import org.ringsmith.replay.TraceException;
import org.ringsmith.replay.c.CForm;
import org.ringsmith.replay.c.CProgram;
import org.ringsmith.replay.c.CReplay;

/** The part of {@code replay} that needs Java 25: it finds each trace's device, and reports on its run. */
final class TraceRunner {
    private final List<Device> devices;
    private final boolean check;
    private final PrintWriter out;
    private final PrintWriter err;

    TraceRunner(List<Device> devices, boolean check, PrintWriter out, PrintWriter err) {
        this.devices = devices;
        this.check = check;
        this.out = out;
        this.err = err;
    }

    /** Compiles each device when a trace first names it. Returns the exit status. */
    int runOnJava(List<Path> files, ReplayCommand.PostingForm calls) {
        Form form = Form.valueOf(calls.name());
        Map<String, DeviceClasses> compiled = new HashMap<>();
        int status = ExitStatus.OK;
        for (Path file : files) {
            status = Math.max(status, withTrace(file, (trace, device) -> {
                DeviceClasses classes = compiled.computeIfAbsent(device.name(), name -> compile(device));
                return check
                        ? report(file, Replayer.check(trace, classes, form))
                        : print(Replayer.replay(trace, classes, form));
            }));
        }
        return status;
    }

    /** Reads all traces first, so that one program serves them. Returns the exit status. */
    int runOnC(List<Path> files, ReplayCommand.PostingForm calls, Flavor flavor, Path folder, ReplayTools tools)
            throws InputException {
        CForm form = CForm.valueOf(calls.name());
        ReplaySources sources = new ReplaySources(flavor, form == CForm.VERBS);
        Map<String, CReplay.Job> firstOfDevice = new HashMap<>();
        List<Map.Entry<Path, CReplay.Job>> jobs = new ArrayList<>();
        int status = ExitStatus.OK;
        for (Path file : files) {
            status = Math.max(status, withTrace(file, (trace, device) -> {
                CReplay.Job first = firstOfDevice.computeIfAbsent(
                        device.name(),
                        name -> new CReplay.Job(trace, new Manifest(sources.add(device)), sources.count() - 1));
                jobs.add(Map.entry(file, new CReplay.Job(trace, first.manifest(), first.device())));
                return ExitStatus.OK;
            }));
        }
        if (jobs.isEmpty()) {
            return status;
        }
        CReplay replay;
        try {
            CProgram program = new CProgram(
                    folder,
                    new CProgram.Tools(tools.compiler(flavor), tools.flags(flavor), tools.runner, tools.kernelBuild),
                    err::print);
            program.build(sources.files(), form);
            replay = new CReplay(
                    program, form, jobs.stream().map(Map.Entry::getValue).toList());
        } catch (CProgram.Failure e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
        for (Map.Entry<Path, CReplay.Job> job : jobs) {
            Trace trace = job.getValue().trace();
            Function<Subject, Integer> reader = subject -> check
                    ? report(job.getKey(), Replayer.check(trace, subject))
                    : print(Replayer.replay(trace, subject));
            status = Math.max(status, explained(job.getKey(), () -> replay.read(job.getValue(), reader)));
        }
        return status;
    }

    private int withTrace(Path file, ToIntBiFunction<Trace, Device> action) {
        return explained(file, () -> {
            Trace trace = Trace.read(file);
            List<Device> named = devices.stream()
                    .filter(each -> each.name().equals(trace.device()))
                    .toList();
            if (named.size() != 1) {
                return refuse(
                        file.toString(),
                        "the trace is for the device " + trace.device() + ", but PATH has " + choice(named));
            }
            MisspeltSettings.warnings(trace.header(), named.getFirst())
                    .forEach(warning -> err.println(file + ": warning: " + warning));
            return action.applyAsInt(trace, named.getFirst());
        });
    }

    /** Returns the exit status for this trace. */
    private int explained(Path file, IntSupplier action) {
        try {
            return action.getAsInt();
        } catch (TraceException e) {
            return refuse(file + (e.line() > 0 ? ":" + e.line() : ""), String.valueOf(e.getMessage()));
        } catch (CReplay.Crash e) {
            err.println(file + ": " + e.getMessage());
            return ExitStatus.ERRORS;
        } catch (GenerationException e) {
            err.println(e.getMessage());
            return ExitStatus.ERRORS;
        } finally {
            out.flush();
            err.flush();
        }
    }

    private int print(String results) {
        out.println(results);
        return ExitStatus.OK;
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
