package io.github.jcudacompat.cli;

import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;

/** Stands for a user's program: says whose JCuda it got and what it was given, and exits with 7. */
public final class Application {
    private Application() {}

    public static void main(String[] args) {
        boolean ours = Stream.of(Pointer.class.getDeclaredFields())
                .anyMatch(field -> field.getName().equals("oversizeBytes"));
        boolean opened = Object.class.getModule().isOpen("java.nio", Application.class.getModule());
        System.out.println(
                (ours ? "ours " : "upstream ") + System.getProperty("colour") + " " + opened + " " + List.of(args));
        System.exit(7);
    }
}
