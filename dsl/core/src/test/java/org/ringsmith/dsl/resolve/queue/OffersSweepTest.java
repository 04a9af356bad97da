package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.EndsStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.IntoStmt;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.RingSetting;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.SourceText;
import org.ringsmith.dsl.syntax.Syntax;

/** Each name that an example's queues use is among what is offered at its place. */
class OffersSweepTest {
    /** Each question resolves the device again, so by default a name is asked for at one of its uses, which a seed picks. */
    private static final boolean EVERY_USE = Boolean.getBoolean("ringsmith.everyUse");

    private record Use(Analysis analysis, SourceText source, Span span) {
        String name() {
            return source.text(span).replaceFirst("\\[.*", "");
        }

        boolean isOffered() {
            return analysis.offerAt(span.file(), span.offset()).stream()
                    .flatMap(offer -> offer.candidates().stream())
                    .anyMatch(candidate -> candidate.name().equals(name()));
        }
    }

    @Test
    void offersEachNameThatIsUsed() throws IOException {
        List<Use> uses = new ArrayList<>();
        for (String device : List.of("erdma", "hns", "xscale", "mlx5", "rxe", "nvme")) {
            Analysis analysis = Descriptions.ofTexts(Map.of(device, QueueExamplesTest.text(device)));
            ParsedFile file = Objects.requireNonNull(analysis.files().get(device));
            EcoreUtil2.getAllContentsOfType(file.tree(), QueueDecl.class).stream()
                    .flatMap(queue -> Stream.concat(Stream.of(queue), EcoreUtil2.eAllContentsAsList(queue).stream()))
                    .flatMap(OffersSweepTest::uses)
                    .forEach(span -> uses.add(new Use(analysis, file.source(), span)));
        }
        assertThat(uses).hasSizeGreaterThan(1000);
        Collections.shuffle(uses, new Random(1));
        Set<String> asked = new HashSet<>();
        assertThat(uses.stream()
                        .filter(use -> (asked.add(use.name()) || EVERY_USE) && !use.isOffered())
                        .map(use -> use.name() + " at " + use.span()))
                .isEmpty();
    }

    private static Stream<Span> uses(EObject node) {
        if (node instanceof Path path) {
            return IntStream.range(0, path.getSegments().size()).mapToObj(i -> Syntax.span(path, "segments", i));
        }
        List<String> features = switch (node) {
            case NameExpr name -> List.of("name");
            case MemberExpr member -> List.of("name");
            case CallExpr call -> List.of("name");
            case RingSetting setting -> List.of("name");
            case QueueDecl queue -> List.of("context", "takes", "gives");
            case RegionDecl region -> List.of("layout");
            case EntryDecl entry -> List.of("layout");
            case BlankDecl blank -> List.of("region");
            case IntoStmt into -> List.of("ring");
            case EndsStmt ends -> List.of("queue");
            default -> List.of();
        };
        return features.stream()
                .filter(feature -> node.eGet(node.eClass().getEStructuralFeature(feature)) != null)
                .map(feature -> Syntax.span(node, feature));
    }
}
