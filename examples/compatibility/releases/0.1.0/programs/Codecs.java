import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import org.ringsmith.devices.erdma.Sge;
import org.ringsmith.devices.nvme.Cqe;
import org.ringsmith.devices.nvme.Opcode;
import org.ringsmith.runtime.FieldTable;

/** Encoders, accessors, values, field tables and enums. */
public class Codecs {
    public static void main(String[] arguments) {
        byte[] bytes = new byte[2 * Cqe.SIZE];
        MemorySegment memory = MemorySegment.ofArray(bytes);
        Cqe.encode(memory, 0, 0x11223344, 5, 6, 7, 8, true, 9, 2, 1, false, true);
        Cqe.setCid(memory, 0, 0xabc);
        Sge.encode(memory, Cqe.SIZE, 0x1122334455667788L, 4096, 77);
        System.out.println(HexFormat.of().formatHex(bytes));
        System.out.println(Cqe.sqHead(memory, 0) + " " + Cqe.phase(memory, 0) + " " + Sge.length(memory, Cqe.SIZE));

        Sge.Value value = Sge.decode(memory, Cqe.SIZE);
        new Sge.Value(value.addr() + 1, value.length(), 78).encode(memory, 0);
        FieldTable fields = Sge.fields();
        fields.set(memory, 0, "length", 12);
        for (String path : new String[] {"addr", "length", "key"}) {
            System.out.println(path + " " + Long.toHexString(fields.get(memory, 0, path)));
        }

        System.out.println(Opcode.READ.code() + " " + Opcode.of(1) + " " + Opcode.of(0xee));
        try {
            Cqe.setCid(memory, 0, 70_000);
        } catch (IllegalArgumentException e) {
            System.out.println("refused");
        }
    }
}
