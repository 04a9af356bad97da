package org.ringsmith.generator.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.diagram.Shape.Kind;
import org.ringsmith.generator.diagram.Shape.Role;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class DiagramTest {
    private static Diagram of(String members) {
        String text = "device d { layout Item { a: le32  b: le32 }  layout L " + members + " }";
        return Diagram.of(
                Descriptions.ofText(text).devices().getFirst().layout("L").orElseThrow());
    }

    /** Each box as its row, its columns by the ruler's numbers, and what it shows. */
    private static List<String> boxes(Diagram diagram) {
        List<Shape> ruler = diagram.shapes().stream()
                .filter(s -> s.kind() == Kind.BOX && s.role() == Role.RULER)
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
        assertThat(diagram.height()).isLessThan(500);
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
            Diagram diagram = Diagram.of(layout);
            assertThat(diagram.shapes()).as(layout.name()).allSatisfy(shape -> {
                assertThat(shape.role().widthOf(shape.text()))
                        .isLessThanOrEqualTo(shape.rotated() ? shape.height() : shape.width());
                assertThat(shape.x()).isBetween(0, diagram.width() - shape.width());
                assertThat(shape.y()).isBetween(0, diagram.height() - shape.height());
                assertThat(shape.role()).isNotEqualTo(Role.OVERLAP);
            });
        }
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
