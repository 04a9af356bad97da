package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;

/**
 * Memory beside the rings that a queue stores to.
 *
 * @param blank what creation writes to a record, with zeros in the other fields; null if it writes nothing. Only the
 *     regions that {@link Queue#regions} lists are sure to have it
 * @param half for a register of two halves, which each {@code publish} takes in turn, the bytes in one; it reads only the
 *     context, and 0 stands for a plain register
 */
public record Region(
        String name,
        Kind kind,
        Layout layout,
        @Nullable List<Stmt.Assignment> blank,
        @Nullable Expr half,
        Origin origin) {

    public enum Kind {
        RECORD,
        REGISTER,
        COMBINING_REGISTER,
        CALLBACK
    }

    public Region(String name, Kind kind, Layout layout, Origin origin) {
        this(name, kind, layout, null, null, origin);
    }

    /** The blank as a store of the whole record; all zeros if there is none. */
    public PublishStmt.Store firstValue() {
        return new PublishStmt.Store(this, 0, layout.byteSize(), blank == null ? List.of() : blank);
    }
}
