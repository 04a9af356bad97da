package org.ringsmith.dsl.model.device;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Queues;

/**
 * One generation of a device, whole: what it inherits and the shared declarations that it uses are in its lists. The
 * verbs library's are not.
 *
 * @param packageName empty if the file names none
 * @param parent the device that it extends, or empty
 * @param enums enums and flag sets; the codes of errors are in {@code errors}
 * @param requests those that it declares or amends
 */
public record Device(
        String packageName,
        String name,
        String parent,
        List<Constant> constants,
        List<Enumeration> enums,
        List<ErrorTable> errors,
        List<Mapping> maps,
        List<Layout> layouts,
        List<Requests> requests,
        Queues queues,
        List<Remark> remarks,
        Origin origin) {

    public Optional<Layout> layout(String layoutName) {
        return layouts.stream().filter(l -> l.name().equals(layoutName)).findFirst();
    }

    /** With the drafts of its queues as if they were sound. That is good only for showing an author what the text does so far. */
    public Device drafted() {
        return queues.drafts().isEmpty()
                ? this
                : new Device(
                        packageName,
                        name,
                        parent,
                        constants,
                        enums,
                        errors,
                        maps,
                        layouts,
                        requests,
                        Queues.of(queues.contexts(), queues.drafts()),
                        remarks,
                        origin);
    }
}
