package org.ringsmith.dsl;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.resolve.Offers;
import org.ringsmith.dsl.resolve.Resolution;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.dsl.symbol.SymbolIndex;
import org.ringsmith.dsl.syntax.ParsedFile;

/** What some files describe, and what is wrong with them. The model is partial if there are errors. */
public final class Analysis {
    private final List<Device> devices;
    private final List<Device> shared;
    private final List<Finding> findings;
    private final Map<String, ParsedFile> files = new LinkedHashMap<>();
    private final List<Unit> units;
    private final Set<Path> dependencies;
    private final SymbolIndex symbols;

    Analysis(List<Device> devices, FileLoader loader, Resolution resolution) {
        this.devices = List.copyOf(devices);
        this.shared = loader.roots().stream().map(resolution::shared).toList();
        this.findings = resolution.findings();
        this.units = loader.units();
        units.forEach(unit -> files.put(unit.file().source().file(), unit.file()));
        files.put(Descriptions.LIBRARY, Descriptions.library());
        this.dependencies = Collections.unmodifiableSet(loader.tried());
        this.symbols = new SymbolIndex(files.values(), resolution.uses(), resolution.overrides());
    }

    /** Those of the files that were asked for, not of their imports. Two files may each hold one of the same name. */
    public List<Device> devices() {
        return devices;
    }

    public Optional<Device> device(String name) {
        return devices.stream().filter(device -> device.name().equals(name)).findFirst();
    }

    /** For each file that was asked for, its declarations outside devices, as a device with an empty name. */
    public List<Device> shared() {
        return shared;
    }

    /** Those of imported files too, in the order of files and lines. */
    public List<Finding> findings() {
        return findings;
    }

    public boolean hasErrors() {
        return findings.stream().anyMatch(Finding::isError);
    }

    /** Every file that was loaded, the verbs library too, by the name in its spans. */
    public Map<String, ParsedFile> files() {
        return Collections.unmodifiableMap(files);
    }

    /** The files that were read or sought in vain. A change to any of them may change the result. */
    public Set<Path> dependencies() {
        return dependencies;
    }

    /** The empty span just after this one. */
    public Span endOf(Span span) {
        ParsedFile file = files.get(span.file());
        return file == null ? span : file.source().span(span.offset() + span.length(), 0);
    }

    public SymbolIndex symbols() {
        return symbols;
    }

    /**
     * What can stand at an offset of a file, and what that place expects. The word there may be whole, half typed or
     * missing. Empty in a comment, a string or a number. Where a name is looked up, the file is parsed and resolved again.
     */
    public Optional<Offer> offerAt(String file, int offset) {
        return units.stream()
                .filter(unit -> unit.file().source().file().equals(file))
                .findFirst()
                .flatMap(unit -> Offers.at(Descriptions.library(), unit, offset));
    }
}
