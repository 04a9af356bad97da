package org.ringsmith.generator.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.diagram.Shape.Kind;
import org.ringsmith.generator.diagram.Shape.Role;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class DiagramTest {
    private static Diagram of(String members) {
        return Diagram.of(layout(members));
    }

    private static Layout layout(String members) {
        String text = "device d { enum Op { READ = 1 }  layout Item { a: le32  b: le32 }  layout L " + members + " }";
        return Descriptions.ofText(text).devices().getFirst().layout("L").orElseThrow();
    }

    /** Each box as its row, its columns by the ruler's numbers, and what it shows. */
    private static List<String> boxes(Diagram diagram) {
        List<Shape> ruler = diagram.shapes().stream()
                .filter(s -> s.kind() == Kind.BOX && s.role() == Role.RULER && s.width() > s.height())
                .toList();
        int bit = ruler.getFirst().width() / 8;
        int right = ruler.getLast().x() + ruler.getLast().width();
        List<Shape> boxes = diagram.shapes().stream()
                .filter(s -> s.kind() == Kind.BOX && s.role() != Role.RULER)
                .toList();
        List<Integer> rows = boxes.stream().map(Shape::y).distinct().sorted().toList();
        return boxes.stream()
                .map(box -> rows.indexOf(box.y()) + " " + ((right - box.x()) / bit - 1) + ":"
                        + (right - box.x() - box.width()) / bit + " "
                        + (box.role() == Role.FIELD && box.field() != null
                                ? box.field().path()
                                : box.role()))
                .toList();
    }

    private static List<String> labels(Diagram diagram) {
        return diagram.shapes().stream().map(Shape::text).toList();
    }

    @Test
    void drawsWordsInTheirByteOrder() {
        Diagram diagram = of("{ l: le64 { [39:4] a }  b: be64 { [39:4] c }  d: le16  e: le16  f: be16  g: be16 }");
        assertThat(boxes(diagram))
                .containsExactlyInAnyOrder(
                        "0 31:4 l.a",
                        "0 3:0 GAP",
                        "1 7:0 l.a",
                        "1 31:8 GAP",
                        "2 7:0 b.c",
                        "2 31:8 GAP",
                        "3 31:4 b.c",
                        "3 3:0 GAP",
                        "4 15:0 d",
                        "4 31:16 e",
                        "5 31:16 f",
                        "5 15:0 g");
        assertThat(labels(diagram)).contains("le64 l", "be64 b", "39", "0x14");
    }

    @Test
    void givesEachAlternativeItsOwnRows() {
        assertThat(boxes(of("{ union { i: Item  w: be32 }  z: le32 }")))
                .containsExactly("0 31:0 i.a", "1 31:0 i.b", "2 31:0 w", "3 31:0 z");
    }

    @Test
    void numbersEachByteInTheDirectionOfItsRow() {
        assertThat(labels(of("{ l: le32  b: be32  mac: u8[4] }")))
                .containsSequence("0x03", "0x02", "0x01", "0x00")
                .containsSequence("0x04", "0x05", "0x06", "0x07")
                .containsSequence("0x08", "0x09", "0x0a", "0x0b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"le32", "be32"})
    void aRowOfBytesIgnoresItsNeighbours(String word) {
        assertThat(boxes(of("{ a: u8  b: u8  c: u8  d: u8  w: " + word + " }")))
                .containsExactly("0 31:24 a", "0 23:16 b", "0 15:8 c", "0 7:0 d", "1 31:0 w");
    }

    @Test
    void fieldsThatHaveNotMovedAreDrawnWhereTheyWere() {
        Layout older = layout("{ a: u8  b: u8  w: le16 }");
        Diagram newer = Diagram.of(layout("{ a: u8  renamed: u8  w: be16 }"), older, Diagram.Width.FULL);
        assertThat(boxes(Diagram.of(older))).containsExactly("0 7:0 a", "0 15:8 b", "0 31:16 w");
        assertThat(boxes(newer)).containsExactly("0 7:0 a", "0 15:8 renamed", "0 31:16 w");
        assertThat(labels(newer)).containsSequence("7", "0", "15", "8", "w");
    }

    @Test
    void namesEachWordOfARowOnItsOwnLine() {
        assertThat(labels(of("{ first: u8 { [0] a }  second: le16 { [0] b }  third_word: u8 { [0] c } }")))
                .containsSequence("u8 third_word", "le16 second", "u8 first");
    }

    @Test
    void saysWhenEachAlternativeCounts() {
        assertThat(labels(of("{ op: le32 { [7:0] code: Op }  union by code { READ -> i: Item  else -> w: be32 } }")))
                .containsSubsequence("if op.code is READ", "i.a", "i.b", "or if op.code is anything else", "w");
        assertThat(labels(of("{ w: u8 { [0] always  union { [7:4] a  [7:4] b } } }")))
                .containsSubsequence("alternative 1: a", "always", "or alternative 2", "b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rx_queue_%1$02d_overflow_interrupt_enable",
                "receive_queue_overflow_%1$02d_interrupt_is_enabled",
                "receive_queue_%2$d_whose_overflow_is_of_kind_%3$d_and_is_enabled"
            })
    void longNamesCanBeToldApart(String name) {
        Layout layout = layout(IntStream.range(0, 32)
                .mapToObj(i -> "[" + i + "] " + name.formatted(i, i / 8, i % 8))
                .collect(Collectors.joining(" ", "{ w: le32 {", "} }")));
        assertThat(Diagram.of(layout).shapes())
                .filteredOn(Shape::rotated)
                .extracting(Shape::text)
                .hasSize(32)
                .doesNotHaveDuplicates();
        assertFits(Diagram.of(layout));
    }

    @Test
    void slicesKeepEveryShapeWhole() {
        Diagram whole =
                of(IntStream.range(0, 40).mapToObj(i -> "f" + i + ": le32").collect(Collectors.joining(" ", "{", "}")));
        List<Diagram> slices = whole.slices(500);
        assertThat(slices).hasSizeGreaterThan(3).allSatisfy(slice -> {
            assertThat(slice.height()).isLessThanOrEqualTo(500);
            assertFits(slice);
        });
        assertThat(slices.stream().flatMap(slice -> labels(slice).stream())).isEqualTo(labels(whole));
    }

    @Test
    void marksJustTheBitsThatOverlap() {
        Diagram diagram = of("{ w: le16 { [7:0] a  [11:6] b } }");
        assertThat(boxes(diagram))
                .containsExactlyInAnyOrder("0 7:0 w.a", "0 7:6 OVERLAP", "0 15:12 GAP", "1 11:6 w.b", "1 7:6 OVERLAP");
        assertThat(diagram.svg()).contains("w.a overlaps w.b");
    }

    @Test
    void drawsABrokenLayoutAsFarAsItGoes() {
        assertThat(boxes(of("size 4 { a: le32  b: le32 }"))).contains("0 31:0 a", "1 31:0 b");
        assertThat(boxes(of("{ a: le32  b: Missing  c: }"))).contains("0 31:0 a");
        assertThat(labels(of("{ }"))).contains("L · 0 bytes");
    }

    @Test
    void foldsLongRuns() {
        Diagram diagram = of("{ data: u8[1000000]  reserved 400  items: Item[1000] }");
        assertThat(diagram.height()).isLessThan(600);
        assertThat(labels(diagram))
                .contains(
                        "⋮ data, 999992 bytes",
                        "⋮ reserved, 400 bytes",
                        "⋮ items[1] … items[998], 7984 bytes",
                        "items[999].b");
    }

    @Test
    void stopsAtALimitOfRows() {
        String members =
                IntStream.range(0, 2000).mapToObj(i -> "f" + i + ": le32").collect(Collectors.joining(" ", "{", "}"));
        assertThat(boxes(of(members))).hasSize(Strips.MAX_ROWS + 1);
    }

    @Test
    void everyLabelOfEveryExampleFitsAndEveryShapeIsInside() throws InputException {
        List<Layout> layouts = new Descriptions()
                .load(System.getProperty("ringsmith.root") + "/examples/devices").devices().stream()
                        .flatMap(device -> device.layouts().stream())
                        .toList();
        assertThat(layouts).isNotEmpty();
        for (Layout layout : layouts) {
            for (Diagram.Width width : Diagram.Width.values()) {
                assertFits(Diagram.of(layout, null, width));
            }
            assertThat(labels(Diagram.of(layout))).noneMatch(label -> label.matches(".*(le|be|u)\\d*….*"));
        }
    }

    private static void assertFits(Diagram diagram) {
        assertThat(diagram.shapes()).as(diagram.layout()).allSatisfy(shape -> {
            assertThat(shape.role().widthOf(shape.text()))
                    .isLessThanOrEqualTo(shape.rotated() ? shape.height() : shape.width());
            assertThat(shape.x()).isBetween(0, diagram.width() - shape.width());
            assertThat(shape.y()).isBetween(0, diagram.height() - shape.height());
            assertThat(shape.role()).isNotEqualTo(Role.OVERLAP);
        });
    }

    @Test
    void theSvgIsWellFormedWhateverTheComments() throws Exception {
        Diagram diagram = of("{ w: u8 {\n/// </title> & \"more\" \u0001\n[0] a_name_far_too_long_for_one_bit } }");
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(diagram.svg())));
        assertThat(svg.getElementsByTagName("rect").getLength()
                        + svg.getElementsByTagName("text").getLength())
                .isEqualTo(diagram.shapes().size());
        assertThat(svg.getDocumentElement().getTextContent())
                .contains("</title> & \"more\"", "w.a_name_far_too_long_for_one_bit");
        assertThat(diagram.shapes())
                .anyMatch(shape -> shape.rotated() && shape.text().equals("a_name_f…one_bit"));
    }
}
