package org.ringsmith.dsl.diff.rules;

import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Queues and their parts: requests, actions, rings and regions. What they do is left to {@link QueueBehaviour}. */
final class QueueChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        changes.addRenamed(ChangeKind.QUEUE_RENAMED, "", match.queues, Queue::origin);
        changes.addNew(ChangeKind.QUEUE_ADDED, "", match.queues, Queue::origin);
        changes.addRemoved(ChangeKind.QUEUE_REMOVED, "", match.queues);
        match.queues.pairs().forEach(pair -> new Comparison(match, match.queue(pair), changes).run());
    }

    private record Comparison(DeviceMatch match, QueueMatch queue, Changes changes) {
        void run() {
            requests();
            actions();
            rings();
            regions();
            results();
            sharing();
            String oldContext = queue.before.context().name();
            String newContext = queue.after.context().name();
            if (!match.contexts.joins(oldContext, newContext)) {
                String message = "was made from " + oldContext + ", is made from " + newContext;
                changes.add(ChangeKind.SIGNATURE_CHANGED, name(), true, false, queue.after.origin(), message);
                Signatures.compareTypes(match, ChangeKind.CONTEXT_CHANGED, name(), queue.context, changes);
            }
        }

        private void requests() {
            Function<WorkQueue.Entry, Origin> origin = entry ->
                    entry.kind().builtIn() ? queue.after.origin() : entry.kind().origin();
            changes.addRenamed(ChangeKind.REQUEST_RENAMED, prefix(), queue.entries, origin);
            changes.addNew(ChangeKind.REQUEST_ADDED, prefix(), queue.entries, origin);
            for (WorkQueue.Entry old : queue.entries.removed()) {
                // The runtime's interfaces keep a method for each kind of verbs.
                boolean keepsSource = old.kind().builtIn();
                changes.add(
                        ChangeKind.REQUEST_REMOVED,
                        prefix() + old.kind().name(),
                        false,
                        keepsSource,
                        Origin.NONE,
                        "can no longer be posted");
            }
            for (Pairing.Pair<WorkQueue.Entry> pair : queue.entries.pairs()) {
                Requests.Kind old = pair.before().kind();
                Pairing<Variable> operands =
                        Pairing.ofVariables(old.operands(), pair.after().kind().operands());
                Signatures.compareVersioned(
                        match,
                        ChangeKind.SIGNATURE_CHANGED,
                        prefix() + old.name(),
                        operands,
                        origin.apply(pair.after()),
                        changes);
                Signatures.compareDefaults(match, prefix() + old.name(), operands, changes);
            }
        }

        private void actions() {
            changes.addRenamed(ChangeKind.ACTION_RENAMED, prefix(), queue.actions, Action::origin);
            changes.addNew(ChangeKind.ACTION_ADDED, prefix(), queue.actions, Action::origin);
            changes.addRemoved(ChangeKind.ACTION_REMOVED, prefix(), queue.actions);
            for (Pairing.Pair<Action> pair : queue.actions.pairs()) {
                Action old = pair.before();
                Pairing<Variable> parameters =
                        Pairing.ofVariables(old.parameters(), pair.after().parameters());
                Signatures.compareParameters(
                        match, prefix() + old.name(), parameters, pair.after().origin(), changes);
            }
        }

        private void rings() {
            memory(ChangeKind.RING_CHANGED, queue.rings, Ring::origin);
            for (Pairing.Pair<Ring> pair : queue.rings.pairs()) {
                Ring old = pair.before();
                Ring now = pair.after();
                if (old.maxSpan() != now.maxSpan()) {
                    String message = "had a max_span of " + old.maxSpan() + ", has " + now.maxSpan();
                    changes.add(
                            ChangeKind.RING_CHANGED,
                            prefix() + old.name(),
                            now.maxSpan() > old.maxSpan(),
                            true,
                            now.origin(),
                            message);
                }
                if (old.order() != now.order()) {
                    String message = "was " + order(old) + ", is " + order(now);
                    changes.add(ChangeKind.RING_CHANGED, prefix() + old.name(), false, true, now.origin(), message);
                }
                if (!isSameIndex(old.deviceIndex(), now.deviceIndex())) {
                    String message = "had the device's index " + where(old.deviceIndex()) + ", has it "
                            + where(now.deviceIndex());
                    changes.add(ChangeKind.RING_CHANGED, prefix() + old.name(), false, true, now.origin(), message);
                }
            }
        }

        private static String order(Ring ring) {
            return switch (ring.order()) {
                case RING -> "a ring";
                case LOWEST_FREE -> "a pool";
                case LONGEST_FREE -> "a linked pool";
            };
        }

        private void sharing() {
            if (queue.before instanceof WorkQueue old
                    && queue.after instanceof WorkQueue now
                    && !isSameSharing(old.serves(), now.serves())) {
                String message = "was " + sharing(old.serves()) + ", is " + sharing(now.serves());
                changes.add(ChangeKind.SIGNATURE_CHANGED, name(), false, false, now.origin(), message);
            }
        }

        private boolean isSameSharing(@Nullable Context old, @Nullable Context now) {
            return (old == null || now == null)
                    ? (old == null && now == null)
                    : match.contexts.joins(old.name(), now.name());
        }

        private static String sharing(@Nullable Context served) {
            return served == null ? "not shared" : "shared by each " + served.name();
        }

        private boolean isSameIndex(Ring.@Nullable Index old, Ring.@Nullable Index now) {
            if (old == null || now == null) {
                return old == null && now == null;
            }
            return queue.regions.joins(old.region().name(), now.region().name())
                    && match.layout(old.region().layout(), now.region().layout())
                            .leafOfNew(now.field().path())
                            .filter(field ->
                                    field.before().path().equals(old.field().path()))
                            .isPresent();
        }

        private static String where(Ring.@Nullable Index index) {
            return index == null
                    ? "nowhere"
                    : "in " + index.region().name() + "." + index.field().path();
        }

        private void regions() {
            memory(ChangeKind.REGION_CHANGED, queue.regions, Region::origin);
            for (Pairing.Pair<Region> pair : queue.regions.pairs()) {
                Region old = pair.before();
                Region now = pair.after();
                if (old.kind() != now.kind()) {
                    boolean sameArgument = old.kind() != Region.Kind.CALLBACK && now.kind() != Region.Kind.CALLBACK;
                    String message = "was a " + kind(old) + ", is a " + kind(now);
                    boolean kept = kind(old).endsWith("register") && kind(now).endsWith("register");
                    changes.add(
                            ChangeKind.REGION_CHANGED,
                            prefix() + old.name(),
                            kept,
                            sameArgument,
                            now.origin(),
                            message);
                }
                if (!match.layouts.joins(old.layout().name(), now.layout().name())) {
                    boolean sameSize = old.layout().byteSize() == now.layout().byteSize();
                    String message = "held " + old.layout().name() + ", holds "
                            + now.layout().name();
                    changes.add(
                            ChangeKind.REGION_CHANGED, prefix() + old.name(), sameSize, true, now.origin(), message);
                }
            }
        }

        /** The application hands memory to a queue by name. The stores to it are compared with the rest. */
        private <T> void memory(ChangeKind kind, Pairing<T> things, Function<T, Origin> origin) {
            changes.addRenamed(kind, prefix(), things, origin);
            for (T now : things.added()) {
                String message = "is new, and the application must supply its memory";
                changes.add(kind, prefix() + things.nameOf(now), true, false, origin.apply(now), message);
            }
            things.removed()
                    .forEach(old ->
                            changes.add(kind, prefix() + things.nameOf(old), true, true, Origin.NONE, "is gone"));
        }

        private void results() {
            changes.addRenamed(ChangeKind.SIGNATURE_CHANGED, prefix(), queue.results, Variable::origin);
            changes.addNew(ChangeKind.SIGNATURE_CHANGED, prefix(), queue.results, Variable::origin);
            changes.addRemoved(ChangeKind.SIGNATURE_CHANGED, prefix(), queue.results);
            Signatures.compareTypes(match, ChangeKind.SIGNATURE_CHANGED, name(), queue.results, changes);
        }

        private static String kind(Region region) {
            return region.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        private String name() {
            return queue.before.name();
        }

        private String prefix() {
            return name() + ".";
        }
    }
}
