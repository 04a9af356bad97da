package org.ringsmith.cli;

import static org.ringsmith.dsl.show.RequestText.word;

import java.nio.ByteOrder;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.show.Shown;

/** The JSON of {@code show}, which docs/show.md describes. */
final class ShowJson {
    private ShowJson() {}

    static Json of(Shown shown) {
        Json json = new Json()
                .put("device", shown.device())
                .put("queue", shown.queue())
                .put("kind", shown.kind())
                .put("inputs", shown.inputs(), ShowJson::input)
                .put("stores", shown.stores(), ShowJson::store);
        Shown.Refusal refusal = shown.refusal();
        return refusal == null ? json : json.put("refusal", refusal(refusal));
    }

    private static Json input(Shown.Input input) {
        return new Json()
                .put("name", input.name())
                .put("value", input.value())
                .put("type", input.type())
                .put("role", word(input.role()))
                .put("basis", word(input.basis()));
    }

    private static Json store(Shown.Store store) {
        Json json = new Json()
                .put("region", store.region())
                .put("offset", store.offset())
                .put("hex", store.hex())
                .put("memory", word(store.memory()));
        Shown.Slots slots = store.slots();
        if (slots != null) {
            json.put("slot", slots.first()).put("slots", slots.count()).put("lap", slots.lap());
        }
        return json.put("parts", store.parts(), ShowJson::part);
    }

    private static Json part(Shown.Part part) {
        return new Json()
                .put("content", word(part.content()))
                .put("name", part.name())
                .put("offset", part.offset())
                .put("size", part.size())
                .put("source", place(part.source()))
                .put("fields", part.fields(), ShowJson::field);
    }

    private static Json field(Shown.Value value) {
        Field field = value.field();
        return new Json()
                .put("path", field.path())
                .put("offset", value.offset())
                .put("size", value.size())
                .put("order", field.order().equals(ByteOrder.BIG_ENDIAN) ? "be" : "le")
                .put("low_bit", field.lowBit())
                .put("bits", field.totalBits())
                .put("value", value.number().toString())
                .put("text", value.text())
                .put("source", place(value.source()))
                .put("declaration", place(field.origin().name()));
    }

    private static Json refusal(Shown.Refusal refusal) {
        return new Json()
                .put("code", refusal.unsupported() ? "unsupported" : "invalid")
                .put("message", refusal.message())
                .put("source", place(refusal.source()));
    }

    private static Json place(Span span) {
        return new Json().put("file", span.file()).put("line", span.line()).put("column", span.column());
    }
}
