package io.github.jcudacompat.cli.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code jcuda-compat run}. */
@Command(
        name = "run",
        description = "Starts an application with JCuda Compat ahead of any other JCuda, and exits with its status.",
        customSynopsis = {
            "jcuda-compat run [JVM-OPTION...] [-cp CLASSPATH] CLASS [ARGUMENT...]",
            "       jcuda-compat run [JVM-OPTION...] [-jar] APP.jar [ARGUMENT...]"
        })
final class RunCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Parameters(paramLabel = "...", description = "What you would give to java.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> command;
        try {
            command = JavaCommand.parse(arguments).withFirstOnClassPath(LibraryJars.classPath());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        Process application = new ProcessBuilder(command).inheritIO().start();
        // Whoever stops this process means the application, and expects it gone when this one is.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            application.destroy();
            application.onExit().join();
        }));
        return application.waitFor();
    }
}
