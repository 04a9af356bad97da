package org.ringsmith.dsl.decode;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows that belong together.
 *
 * @param caption the line before the first row, or empty
 * @param pieces in the order of their offsets; a gap between two is a row that the log lost
 */
record Dump(String caption, List<Piece> pieces) {
    /** A row's bytes, repeated to fill {@code byteSize} where the tool wrote {@code *}. */
    record Piece(Row row, int byteOffset, int byteSize) {
        int end() {
            return byteOffset + byteSize;
        }
    }

    Row first() {
        return pieces.getFirst().row();
    }

    int byteSize() {
        return pieces.getLast().end();
    }

    int wordSize() {
        return first().wordSize();
    }

    byte[] bytes(ByteOrder order) {
        byte[] bytes = new byte[byteSize()];
        for (Piece piece : pieces) {
            // The short last line of a stream of digits is no word.
            byte[] row = piece.row().bytes(wordSize() > 1 ? order : ByteOrder.BIG_ENDIAN);
            for (int i = 0; i < piece.byteSize(); i++) {
                bytes[piece.byteOffset() + i] = row[i % row.length];
            }
        }
        return bytes;
    }

    Optional<ByteOrder> order(Function<Row, @Nullable ByteOrder> evidence) {
        return pieces.stream()
                .map(Piece::row)
                .map(evidence)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** The line that holds these bytes' first, or 0 if the log lost any of them. */
    int lineOf(int byteOffset, int size) {
        int low = 0;
        int high = pieces.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pieces.get(middle).byteOffset() <= byteOffset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        int covered = byteOffset;
        for (int i = low; i < pieces.size() && pieces.get(i).byteOffset() <= covered; i++) {
            covered = Math.max(covered, pieces.get(i).end());
            if (covered >= byteOffset + size) {
                return pieces.get(low).row().line();
            }
        }
        return 0;
    }
}
