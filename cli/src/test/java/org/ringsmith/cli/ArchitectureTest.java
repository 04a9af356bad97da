package org.ringsmith.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Ranges;

/** Holds the rules of docs/architecture.md. */
class ArchitectureTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    private static final int MOST_FILES_IN_A_PACKAGE = 25;
    private static final String GENERATED_PARSER = "org.ringsmith.dsl.grammar..";
    private static final String DIFF = "org.ringsmith.dsl.diff..";
    private static final String DECODE = "org.ringsmith.dsl.decode..";
    private static final String GENERATOR = "org.ringsmith.generator..";

    private static final JavaClasses TOOLS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.ringsmith.dsl", "org.ringsmith.importer", "org.ringsmith.generator")
            .that(resideOutsideOfPackages(GENERATED_PARSER));

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.ringsmith.(**)").should().beFreeOfCycles().check(TOOLS);
    }

    @Test
    void packagesAreSmall() throws IOException {
        assertThat(sources("dsl", "generator").stream().collect(groupingBy(Path::getParent, counting())))
                .isNotEmpty()
                .allSatisfy((folder, files) -> assertThat(files).isLessThanOrEqualTo(MOST_FILES_IN_A_PACKAGE));
    }

    @Test
    void whatDecidesKnowsNoPrinter() {
        String[] deciding = {"..generator.plan..", "..generator.lower..", "..generator.ir.."};
        noClasses()
                .that()
                .resideInAnyPackage(deciding)
                .should()
                .dependOnClassesThat(resideInAPackage("com.palantir.javapoet..")
                        .or(resideInAPackage("org.ringsmith.generator.*..").and(resideOutsideOfPackages(deciding))))
                .check(TOOLS);
    }

    @Test
    void theQueuePrintersKnowNoExpressionStatementOrRange() {
        noClasses()
                .that()
                .resideInAnyPackage("..generator.java.queue..", "..generator.c.queue..")
                .should()
                .dependOnClassesThat(belongToAnyOf(Expr.class, Ranges.class)
                        .or(resideInAPackage("..dsl.model.queue").and(nameMatching(".*Stmt(\\$.*)?"))))
                .check(TOOLS);
    }

    @Test
    void nothingAfterTheResolverReadsTheSyntaxTree() {
        noClasses()
                .that()
                .resideInAnyPackage("org.ringsmith.dsl.model..", DIFF, DECODE, GENERATOR)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(GENERATED_PARSER, "..dsl.syntax..", "..dsl.resolve..", "org.eclipse..")
                .check(TOOLS);
    }

    @Test
    void theLanguageKnowsNeitherTheDiffNorTheDecoder() {
        noClasses()
                .that(resideInAPackage("org.ringsmith.dsl..").and(resideOutsideOfPackages(DIFF, DECODE)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(DIFF, DECODE)
                .check(TOOLS);
    }

    @Test
    void theGeneratorKnowsOfTheDiffOnlyTheReportThatItDraws() {
        noClasses()
                .that(resideInAPackage(GENERATOR).and(resideOutsideOfPackages("..generator.html")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(DIFF)
                .check(TOOLS);
        noClasses()
                .that()
                .resideInAPackage("..generator.html")
                .should()
                .dependOnClassesThat(resideInAPackage(DIFF).and(resideOutsideOfPackages("..diff.report")))
                .check(TOOLS);
    }

    /** A comment may name one as an example. */
    @Test
    void noCodeOutsideTheExamplesNamesADevice() throws IOException {
        assertThat(Descriptions.bundledNames()).isNotEmpty();
        Pattern device =
                Pattern.compile("(?i)(?<![a-z])(" + String.join("|", Descriptions.bundledNames()) + ")(?![a-z])");
        Pattern textOrComment =
                Pattern.compile("(?s)(\"\"\".*?\"\"\"|\"(?:[^\"\\\\\n]|\\\\.)*+\")|/\\*.*?\\*/|//[^\n]*");
        for (Path file : sources("dsl", "generator", "runtime", "language-server", "cli", "eclipse-client")) {
            String words = textOrComment
                    .matcher(Files.readString(file))
                    .replaceAll("$1")
                    .replaceAll("(?<=[a-z])(?=[A-Z])", " ");
            assertThat(device.matcher(words).results().map(MatchResult::group))
                    .as("%s", file)
                    .isEmpty();
        }
    }

    /** The main Java of the modules in these folders. */
    private static List<Path> sources(String... folders) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String folder : folders) {
            // Only sources are walked, since another module's build may be deleting files.
            for (Path module : modulesIn(ROOT.resolve(folder))) {
                try (Stream<Path> files = Files.walk(module.resolve("src/main/java"))) {
                    files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                }
            }
        }
        assertThat(sources).isNotEmpty();
        return sources;
    }

    private static List<Path> modulesIn(Path folder) throws IOException {
        try (Stream<Path> inside = Files.list(folder)) {
            return Stream.concat(Stream.of(folder), inside)
                    .filter(each -> Files.isDirectory(each.resolve("src/main/java")))
                    .toList();
        }
    }
}
