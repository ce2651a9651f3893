package io.github.jcudacompat.cli.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code jcuda-compat run}. */
@Command(
        name = "run",
        description = "Starts an application with JCuda Compat ahead of any other JCuda, and exits with its status.",
        customSynopsis = {
            "jcuda-compat run [--cpu] [JVM-OPTION...] [-cp CLASSPATH] CLASS [ARGUMENT...]",
            "       jcuda-compat run [--cpu] [JVM-OPTION...] [-jar] APP.jar [ARGUMENT...]"
        })
final class RunCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Option(names = "--cpu", description = "Use the CPU back end instead of a GPU. It must come first.")
    boolean cpu;

    @Parameters(paramLabel = "...", description = "What you would give to java.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        JavaCommand command;
        try {
            command = JavaCommand.parse(arguments);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        return (cpu ? command.onTheCpu() : command).run();
    }
}
