package org.ringsmith.dsl.decode.log;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows that belong together.
 *
 * @param before the last few messages that its writer printed before it
 * @param pieces in the order of their offsets; a gap between two is a row that the log lost or damaged
 * @param damage what is wrong with single rows, and what became of them
 * @param doubt why no entry of it can be trusted, or empty
 * @param counted whether the numbers before its rows were taken to count them
 */
public record Dump(
        Row first,
        List<String> before,
        List<Piece> pieces,
        int byteSize,
        List<String> damage,
        String doubt,
        boolean counted,
        Writer writer) {
    /** A row's bytes, repeated to fill {@code byteSize} where the tool wrote {@code *}. */
    public record Piece(Row row, int byteOffset, int byteSize) {
        int end() {
            return byteOffset + byteSize;
        }
    }

    public int line() {
        return first.line();
    }

    /** The message just before it, or empty. */
    public String caption() {
        return before.isEmpty() ? "" : before.getLast();
    }

    public boolean hasOffsets() {
        return first.hasOffset();
    }

    Dump doubted(String reason) {
        return new Dump(first, before, pieces, byteSize, damage, reason, counted, writer);
    }

    /** Whether each row but the last is as long as the first, and that one is no longer. */
    public boolean isEven() {
        return pieces.stream()
                .allMatch(piece -> piece.byteSize() == first.byteSize()
                        || (piece.end() == byteSize && piece.byteSize() < first.byteSize()));
    }

    /** Whether a row among these bytes {@linkplain Row#runsOn runs on}. */
    public boolean runsOn(int byteOffset, int size) {
        for (int i = pieceAt(byteOffset); i < pieces.size() && pieces.get(i).byteOffset() < byteOffset + size; i++) {
            if (pieces.get(i).row().runsOn() && pieces.get(i).end() <= byteOffset + size) {
                return true;
            }
        }
        return false;
    }

    public int wordSize() {
        return first().wordSize();
    }

    public byte[] bytes(ByteOrder order) {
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

    public Optional<ByteOrder> order(Function<Row, @Nullable ByteOrder> evidence) {
        return pieces.stream()
                .map(Piece::row)
                .map(evidence)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** The line that holds these bytes' first, or 0 if the log lost any of them. */
    public int lineOf(int byteOffset, int size) {
        int low = pieceAt(byteOffset);
        int covered = byteOffset;
        for (int i = low; i < pieces.size() && pieces.get(i).byteOffset() <= covered; i++) {
            covered = Math.max(covered, pieces.get(i).end());
            if (covered >= byteOffset + size) {
                return pieces.get(low).row().line();
            }
        }
        return 0;
    }

    private int pieceAt(int byteOffset) {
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
        return low;
    }
}
