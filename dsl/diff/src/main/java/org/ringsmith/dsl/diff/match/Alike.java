package org.ringsmith.dsl.diff.match;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Sites;

/** Equality of parts of the resolved model that ignores where they are declared, and their comments. */
public final class Alike {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Alike() {}

    public static boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Origin || a instanceof Span || a instanceof Sites) {
            return true;
        }
        if (a instanceof List<?> these && b instanceof List<?> those) {
            return these.size() == those.size()
                    && IntStream.range(0, these.size()).allMatch(i -> equal(these.get(i), those.get(i)));
        }
        if (a instanceof Record && b != null && a.getClass() == b.getClass()) {
            return equalComponents(a, b);
        }
        return Objects.equals(a, b);
    }

    private static boolean equalComponents(Object a, Object b) {
        try {
            for (RecordComponent component : COMPONENTS.get(a.getClass())) {
                if (!equal(
                        component.getAccessor().invoke(a),
                        component.getAccessor().invoke(b))) {
                    return false;
                }
            }
            return true;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the model's records are public", e);
        }
    }
}
