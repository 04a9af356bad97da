package org.ringsmith.cli;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.Explanation;
import org.ringsmith.dsl.finding.Spelling;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Explains the code of a finding, with a bad and a good example.")
@SuppressWarnings("NullAway.Init")
final class ExplainCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "CODE",
            arity = "0..1",
            description = "Such as 'overlap'. Without one, all codes are listed.")
    @Nullable
    String id;

    @Override
    public Integer call() throws InputException {
        PrintWriter out = spec.commandLine().getOut();
        if (id == null) {
            Code.all()
                    .forEach(code -> out.printf(
                            "%-22s %s%n", code.id(), Explanation.of(code).summary()));
            return ExitStatus.OK;
        }
        String wanted = id.toLowerCase(Locale.ROOT).replace('_', '-');
        Code code = Code.byId(wanted).orElseThrow(() -> unknown(wanted));
        Explanation explanation = Explanation.of(code);
        out.println(code.id() + " (" + explanation.standing() + ")");
        out.println();
        out.println(explanation.labelled());
        return ExitStatus.OK;
    }

    private static InputException unknown(String wanted) {
        String hint = Spelling.nearest(wanted, Code.all().stream().map(Code::id).toList())
                .map(near -> "did you mean '" + near + "'?")
                .orElse("'ringsmith explain' lists them");
        return new InputException("there is no code '" + wanted + "'; " + hint);
    }
}
