package org.ringsmith.generator.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.model.device.Device;

class PagesTest {
    private static final String DEVICE = """
            /// Says <script>alert(1)</script> and `a < b`.
            device d {
              enum Op { READ = 1  WRITE = 2 }
              errors Fault { KEY = 0x41 "<b>bad</b> $1" -> rem_access_err  else -> general_err }
              map Size(op: Op) -> u8 { READ -> 8  else -> invalid }
              layout Entry {
                /// The first word.
                w: le32 { [7:0] op: Op  [11:8] old  [15:12] moves }  union by op { READ -> key: be32  else -> imm: le32 } }
            }
            """;

    @Test
    void theReferenceHasEveryPartAndKeepsTextAsText() {
        String page = ReferencePage.of(Descriptions.ofText(DEVICE).devices().getFirst());
        assertThat(page)
                .contains(
                        "<h3 id=\"Entry\">",
                        "<svg",
                        "<a href=\"#Op\">",
                        "op is READ",
                        "The first word.",
                        "0x41",
                        "general_err",
                        "refused")
                .contains("&lt;script&gt;", "<code>a &lt; b</code>", "&lt;b&gt;bad&lt;/b&gt; $1")
                .doesNotContain("<script", "<link", "src=");
    }

    @Test
    void theReferenceSaysWhatWasAddedLater() {
        String device = "device d { layout L { a: u8  b: u8 since 2 } }";
        assertThat(ReferencePage.of(Descriptions.ofText(device).devices().getFirst()))
                .contains("<code>b</code> since 2")
                .doesNotContain("<code>a</code> since");
    }

    @Test
    void everyLinkOfEveryExampleLeadsSomewhere() throws InputException {
        List<Device> devices = new Descriptions()
                .load(System.getProperty("ringsmith.root") + "/examples/devices")
                .devices();
        assertThat(devices).isNotEmpty();
        for (Device device : devices) {
            String page = ReferencePage.of(device);
            Pattern.compile("href=\"#([^\"]*)\"")
                    .matcher(page)
                    .results()
                    .map(link -> link.group(1))
                    .distinct()
                    .forEach(id -> assertThat(page.contains("id=\"" + id + "\""))
                            .as(device.name() + "#" + id)
                            .isTrue());
            device.queues().workQueues().stream()
                    .flatMap(queue -> queue.entries().stream())
                    .forEach(entry -> assertThat(page)
                            .contains("<summary><code>" + entry.kind().name() + "("));
        }
    }

    @Test
    void theDiffMarksFieldsInBothDiagrams() throws InputException {
        String after = DEVICE.replace("[11:8] old  [15:12] moves", "[19:16] moves  [31:24] fresh")
                .replace("bad", "worse");
        String page = DiffPage.of(Diff.between(
                Version.of("<old>", Descriptions.ofText(DEVICE)), Version.of("new", Descriptions.ofText(after))));
        assertThat(Pattern.compile("<rect class=\"field (\\w+)\"[^>]*><title>(\\S+)")
                        .matcher(page)
                        .results()
                        .map(box -> box.group(2) + " " + box.group(1)))
                .containsExactly("w.old removed", "w.moves changed", "w.moves changed", "w.fresh added");
        assertThat(page).contains("&lt;old&gt; → new", "&lt;b&gt;worse").doesNotContain("<script", "<link", "src=");
    }
}
