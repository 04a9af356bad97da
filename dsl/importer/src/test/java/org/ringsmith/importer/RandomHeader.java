package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Structs that mix bitfields, nesting, attributes and pragmas. */
final class RandomHeader {
    private static final List<String> INTEGERS = List.of("unsigned char", "short", "unsigned int", "long");

    private final Random random;
    private final List<String> flatTypes = new ArrayList<>();
    private int members;

    RandomHeader(long seed) {
        random = new Random(seed);
    }

    String text(int structs) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < structs; i++) {
            boolean flat = i < 10;
            String type = keyword() + " s" + i;
            text.append("#pragma pack(%s)\n".formatted(oneIn(4) ? 1 << random.nextInt(5) : ""));
            text.append(type).append(body(flat ? 0 : 2)).append(";\n");
            if (flat) {
                flatTypes.add(type);
            }
        }
        return text.append("#pragma pack()\n").toString();
    }

    private String body(int depth) {
        StringBuilder body = new StringBuilder(" { ");
        for (int i = random.nextInt(6); i >= 0; i--) {
            body.append(member(depth, i == 0)).append("; ");
        }
        return body + "}" + attributes(4);
    }

    private String member(int depth, boolean named) {
        int size = random.nextInt(INTEGERS.size());
        String integer = INTEGERS.get(size);
        String name = " m" + members++;
        String array = oneIn(4) ? "[" + (1 + random.nextInt(3)) + "]" : "";
        int width = 1 + random.nextInt(oneIn(2) ? 8 : 8 << size);
        return switch (random.nextInt(depth > 0 ? 10 : 7)) {
            case 0, 1, 2 -> integer + name + " : " + width + attributes(12);
            case 3 -> named ? integer + name : integer + " : " + (oneIn(2) ? 0 : width);
            case 4, 5, 6 -> integer + name + array + attributes(8);
            case 7 -> flatTypes.get(random.nextInt(flatTypes.size())) + name + array + attributes(8);
            default -> keyword() + body(depth - 1) + (oneIn(2) ? "" : name + array + attributes(8));
        };
    }

    private String attributes(int rarity) {
        return (oneIn(rarity) ? " __attribute__((packed))" : "")
                + (oneIn(2 * rarity) ? " __attribute__((aligned(" + (1 << random.nextInt(6)) + ")))" : "");
    }

    private String keyword() {
        return oneIn(4) ? "union" : "struct";
    }

    private boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }
}
