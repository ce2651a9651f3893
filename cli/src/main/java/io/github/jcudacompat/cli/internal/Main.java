package io.github.jcudacompat.cli.internal;

import io.github.jcudacompat.cli.internal.check.CheckCommand;
import io.github.jcudacompat.cli.internal.doctor.DoctorCommand;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** The entry point. */
@Command(
        name = "jcuda-compat",
        description = "Runs unchanged JCuda programs on CUDA 12 and 13.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {
            DemoCommand.class,
            RunCommand.class,
            ClasspathCommand.class,
            DoctorCommand.class,
            CheckCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // What follows "run" belongs to java and to the application, @files and options of the same name included.
        CommandLine cli = new CommandLine(new Main()).setExpandAtFiles(false);
        Objects.requireNonNull(cli.getSubcommands().get("run"))
                .setStopAtPositional(true)
                .setUnmatchedOptionsArePositionalParams(true);
        System.exit(cli.execute(args));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"JCuda Compat " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
