package io.github.jcudacompat.cli.internal;

import picocli.CommandLine.Command;

/** {@code jcuda-compat classpath}. */
@Command(name = "classpath", description = "Prints the jars to put in front of an application's class path.")
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(LibraryJars.classPath());
    }
}
