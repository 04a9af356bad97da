package org.ringsmith.importer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ringsmith.dsl.format.Formatter;
import org.ringsmith.importer.c.Constant;
import org.ringsmith.importer.c.Enumeration;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.source.Place;
import org.ringsmith.importer.source.Remark;

/** Writes the whole file: what it takes from included headers, then the header's own declarations in their order. */
final class DescriptionWriter {
    /** {@code constant} ones may follow each other with no blank line. */
    private record Block(Place place, String text, boolean constant) {}

    private final Header header;
    private final ImportOptions options;
    private final List<Block> blocks = new ArrayList<>();

    DescriptionWriter(Header header, ImportOptions options, List<Draft> drafts, ConstantWriter constants) {
        this.header = header;
        this.options = options;
        for (Draft draft : drafts) {
            add(draft.place(), LayoutWriter.write(draft, constants, options.overlapsAsUnions), false);
        }
        boolean whole = options.structs.isEmpty();
        for (Enumeration enumeration : List.copyOf(constants.used())) {
            if (!whole || !isOwn(enumeration.place())) {
                add(enumeration.place(), constants.enumeration(enumeration), false);
            }
        }
        if (whole) {
            header.enums().forEach(enumeration -> add(enumeration.place(), constants.enumeration(enumeration), false));
            for (Constant macro : header.macros()) {
                add(macro.place(), constants.constant(macro), true);
            }
        }
    }

    boolean isEmpty() {
        return blocks.isEmpty();
    }

    private void add(Place place, String text, boolean constant) {
        if (!text.isEmpty()) {
            blocks.add(new Block(place, text, constant));
        }
    }

    private boolean isOwn(Place place) {
        return place.file().equals(header.file());
    }

    String write() throws ImportException {
        String fileName = String.valueOf(Path.of(header.file()).getFileName());
        Text text = new Text();
        for (Remark comment : header.comments()) {
            if (comment.place().line() == 1 || comment.text().matches("(?s).*(Copyright|SPDX-License).*")) {
                text.comment(comment.text()).line("");
            } else if (options.structs.isEmpty()) {
                add(comment.place(), new Text().comment(comment.text()).toString(), false);
            }
        }
        text.comment("Imported from " + fileName.replaceAll("\\p{Cc}", " ") + ", as laid out on x86-64 Linux.");
        if (!options.packageName.isEmpty()) {
            text.line("package " + options.packageName).line("");
        }
        String device = options.device.isEmpty() ? Names.legal(fileName.replaceFirst("\\.[^.]*$", "")) : options.device;
        text.line("device " + device + " {");
        blocks.sort(Comparator.comparingInt(
                block -> isOwn(block.place()) ? block.place().line() : 0));
        Block previous = null;
        for (Block block : blocks) {
            if (previous != null && !(previous.constant() && block.constant() && adjoins(previous, block))) {
                text.line("");
            }
            text.line(block.text().stripTrailing());
            previous = block;
        }
        return Formatter.format(text.line("}").toString())
                .orElseThrow(() -> new ImportException(fileName
                        + " gives a description past the limits of a .wqe file; choose structs with --struct"));
    }

    private static boolean adjoins(Block first, Block second) {
        return second.place().line() - first.place().line()
                <= second.text().lines().count();
    }
}
