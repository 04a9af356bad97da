package org.ringsmith.dsl.show;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Items;

/** Lists the inputs of a run, so that giving them all repeats it. */
final class InputList {
    private final List<Shown.Input> inputs = new ArrayList<>();
    private final Signature signature;
    private final RequestValues values;

    private InputList(Signature signature, RequestValues values) {
        this.signature = signature;
        this.values = values;
    }

    static List<Shown.Input> of(Signature signature, RequestValues values) {
        InputList list = new InputList(signature, values);
        signature.kind.operands().forEach(list::add);
        signature.queue.context().values().forEach(value -> list.add(signature.context(value.name())));
        signature.positions().values().forEach(list::add);
        return List.copyOf(list.inputs);
    }

    private void add(Variable operand) {
        String name = operand.name();
        int word = Destination.wordOf(name);
        if (word >= 0) {
            if (word == 0) {
                addHandle(Signature.handle(name));
            }
        } else if (operand.type() instanceof ValueType.IntList) {
            add(new Items.Integers(name), List.of(""));
        } else if (!(operand.type() instanceof ValueType.Payload)) {
            add(signature.named(name));
        } else if (values.isInline(name)) {
            addBytes(new Items.Bytes(name));
        } else {
            add(new Items.Sges(name), Signature.SGE_MEMBERS);
        }
    }

    private void add(Items.Operand list, List<String> members) {
        Setting count = signature.count(list);
        add(count);
        for (int index = 0; index < values.of(count).intValue(); index++) {
            for (String member : members) {
                add(signature.item(list, index, member));
            }
        }
    }

    private void addHandle(String name) {
        List<Setting> words = signature.words(name);
        ByteBuffer bytes = ByteBuffer.allocate(words.size() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(word -> bytes.putLong(values.of(word).longValue()));
        inputs.add(new Shown.Input(
                name,
                Shown.Role.OPERAND,
                "u8[]",
                HexFormat.of().formatHex(bytes.array()),
                values.basis(words.getFirst())));
    }

    private void addBytes(Items.Bytes list) {
        Setting count = signature.count(list);
        add(count);
        byte[] bytes = new byte[values.of(count).intValue()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = values.inlineByte(i);
        }
        inputs.add(new Shown.Input(
                list.path(), Shown.Role.OPERAND, "u8[]", HexFormat.of().formatHex(bytes), values.basisOfBytes()));
    }

    private void add(Setting setting) {
        inputs.add(new Shown.Input(
                setting.name(),
                setting.role(),
                FieldText.type(setting.type()),
                Numbers.spell(setting, values.of(setting)),
                values.basis(setting)));
    }
}
