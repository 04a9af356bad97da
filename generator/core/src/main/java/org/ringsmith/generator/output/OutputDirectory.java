package org.ringsmith.generator.output;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.COptions;

/**
 * A folder that generated files are written to, and that may hold other files too. It replaces only files that carry
 * {@link GeneratedFile#MARK}, removes only those that its ledger lists as well, and leaves unchanged files untouched.
 */
public final class OutputDirectory {
    private static final int MARK_WITHIN_BYTES = 256;

    /** A file lock keeps other processes out, but throws at a second thread of this one. */
    private static final Object ONE_THREAD = new Object();

    /**
     * What a run did.
     *
     * @param files all that it generated
     * @param written those of them that were new or different
     * @param notes what they lack, for the user
     */
    public record Outcome(List<Path> files, List<Path> written, List<Path> removed, List<String> notes) {
        public String summary() {
            return files.size() + (files.size() == 1 ? " file: " : " files: ") + written.size() + " written, "
                    + (files.size() - written.size()) + " unchanged"
                    + (removed.isEmpty() ? "" : "; " + removed.size() + " stale removed");
        }
    }

    private final Path root;
    private final COptions options;
    private final Transaction.Mover mover;

    public OutputDirectory(Path root) {
        this(root, COptions.DEFAULT);
    }

    public OutputDirectory(Path root, COptions options) {
        this(root, options, Transaction.Mover.ATOMIC);
    }

    OutputDirectory(Path root, COptions options, Transaction.Mover mover) {
        this.options = options;
        this.root = root;
        this.mover = mover;
    }

    /** Brings these devices' files up to date, and leaves those of other devices alone. */
    public Outcome write(Target target, List<Device> devices) throws IOException {
        Set<String> names = devices.stream().map(OutputDirectory::id).collect(Collectors.toSet());
        return update(target, target.id(), devices, names::contains);
    }

    /**
     * Also removes the files of devices that earlier runs of the same step generated and this one does not.
     *
     * @param step tells apart build steps that share the folder; may be empty
     */
    public Outcome replace(Target target, List<Device> devices, String step) throws IOException {
        String job = step.isEmpty() ? target.id() : target.id() + "@" + step.replaceAll("\\s", "_");
        return update(target, job, devices, device -> true);
    }

    private static String id(Device device) {
        return device.packageName().isEmpty() ? device.name() : device.packageName() + "." + device.name();
    }

    private Outcome update(Target target, String job, List<Device> devices, Predicate<String> isReplaced)
            throws IOException {
        SortedMap<String, String> texts = new TreeMap<>();
        Map<String, Ledger.Owner> owners = new HashMap<>();
        Map<String, Device> authors = new HashMap<>();
        List<String> notes = new ArrayList<>();
        for (Device device : devices) {
            for (GeneratedFile file : target.generate(device, options)) {
                Device other = authors.put(file.path().toLowerCase(Locale.ROOT), device);
                if (other != null && !file.text().equals(texts.get(file.path()))) {
                    throw new GenerationException(
                            device.origin(),
                            "device " + device.name() + " would generate " + file.path() + ", as does " + other.name()
                                    + " of " + other.origin().name().file()
                                    + "; rename one, or generate them into different folders");
                }
                texts.put(file.path(), file.text());
                notes.addAll(file.notes());
                owners.put(file.path(), new Ledger.Owner(job, id(device)));
            }
        }
        refuseForeignFiles(texts.keySet());
        try {
            Path state = Files.createDirectories(root.resolve(".ringsmith"));
            synchronized (ONE_THREAD) {
                try (FileChannel lock =
                        FileChannel.open(state.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    return commit(
                            state,
                            texts,
                            owners,
                            notes,
                            owner -> owner.job().equals(job) && isReplaced.test(owner.device()));
                }
            }
        } catch (IOException e) {
            throw new IOException("cannot write to " + root + ": " + FileErrors.message(e), e);
        }
    }

    private Outcome commit(
            Path state,
            SortedMap<String, String> texts,
            Map<String, Ledger.Owner> owners,
            List<String> notes,
            Predicate<Ledger.Owner> isReplaced)
            throws IOException {
        Path ledger = state.resolve("files");
        SortedMap<String, Ledger.Owner> listed = Ledger.read(ledger);
        List<String> stale = listed.entrySet().stream()
                .filter(row -> isReplaced.test(row.getValue()) && !texts.containsKey(row.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        listed.putAll(owners);
        List<Path> written = new ArrayList<>();
        List<Path> removed = new ArrayList<>();
        try (Transaction transaction = new Transaction(state.resolve("staging"), mover)) {
            // The ledger names old and new files while both may exist, so the next run can finish a killed one's work.
            writeIfChanged(transaction, ledger, Ledger.text(listed));
            for (Map.Entry<String, String> file : texts.entrySet()) {
                if (writeIfChanged(transaction, root.resolve(file.getKey()), file.getValue())) {
                    written.add(root.resolve(file.getKey()));
                }
            }
            for (String path : stale) {
                listed.remove(path);
                if (isGenerated(root.resolve(path)) && !isAnotherCaseOf(path, texts.keySet())) {
                    transaction.delete(root.resolve(path));
                    removed.add(root.resolve(path));
                }
            }
            if (!stale.isEmpty()) {
                transaction.write(ledger, Ledger.text(listed));
            }
            transaction.commit();
        }
        for (Path file : removed) {
            removeEmptyFolders(Objects.requireNonNull(file.getParent()));
        }
        return new Outcome(texts.keySet().stream().map(root::resolve).toList(), written, removed, notes);
    }

    private static boolean writeIfChanged(Transaction transaction, Path file, String text) throws IOException {
        if (Files.isRegularFile(file)
                && Arrays.equals(Files.readAllBytes(file), text.getBytes(StandardCharsets.UTF_8))) {
            return false;
        }
        transaction.write(file.toAbsolutePath(), text);
        return true;
    }

    private void refuseForeignFiles(Set<String> paths) throws IOException {
        for (String path : paths) {
            Path file = root.resolve(path);
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isGenerated(file)) {
                throw new IOException(file + " is in the way, and Ringsmith did not generate it. Nothing was written:"
                        + " move it, or choose another output folder");
            }
        }
    }

    private static boolean isGenerated(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MARK_WITHIN_BYTES), StandardCharsets.ISO_8859_1)
                    .contains(GeneratedFile.MARK);
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        }
    }

    /** Where the file system ignores case, a stale name may lead to a current file. */
    private boolean isAnotherCaseOf(String stale, Set<String> current) throws IOException {
        for (String path : current) {
            if (path.equalsIgnoreCase(stale)
                    && Files.exists(root.resolve(path))
                    && Files.isSameFile(root.resolve(path), root.resolve(stale))) {
                return true;
            }
        }
        return false;
    }

    private void removeEmptyFolders(Path start) throws IOException {
        for (Path folder = start;
                folder != null && !folder.equals(root) && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS);
                folder = folder.getParent()) {
            try (Stream<Path> contents = Files.list(folder)) {
                if (contents.findAny().isPresent()) {
                    return;
                }
            }
            Files.delete(folder);
        }
    }
}
