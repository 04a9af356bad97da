package org.ringsmith.cli;

import java.util.List;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import picocli.CommandLine.Parameters;

/** The inputs of a command whose parameters are all PATHs. Mixed into it, it adds those too. */
@SuppressWarnings("NullAway.Init")
final class PathInputs extends Inputs {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = PATH_HELP)
    List<String> paths;

    Analysis load() throws InputException {
        return load(paths);
    }

    Analysis loadValid() throws InputException {
        return requireValid(load());
    }
}
