package org.ringsmith.eclipse.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TemplateTest {
    @Test
    void placesTakeTheirPresetsAndLinesTheirIndentation() {
        Template template = Template.parse("$2 ${1:a} {\n\t${2|le32,u8|}$0\n}", "\r\n ");
        assertThat(template.text()).isEqualTo("le32 a {\r\n   le32\r\n }");
        assertThat(template.places())
                .containsExactly(
                        new Template.Place(1, 5, 1, List.of()),
                        new Template.Place(2, 0, 4, List.of()),
                        new Template.Place(2, 13, 4, List.of("le32", "u8")));
        assertThat(template.exit()).isEqualTo(17);
    }

    @Test
    void escapedSignsAreText() {
        Template template = Template.parse("\\$1 ${1:a\\}} ${2}", "\n");
        assertThat(template.text()).isEqualTo("$1 a} ");
        assertThat(template.exit()).isEqualTo(6);
    }
}
