package io.github.jcudacompat.cli.internal.check;

import io.github.jcudacompat.cli.internal.Replacements;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.compat.internal.library.NativeLibrary.Replaced;

/**
 * The text that makes the swap in one language of build files. It names every artifact that we replace, since a build
 * may bring one that the application never calls. The build tool adds only the successors of those that it meets.
 *
 * <p>In a template, a line with {@code %replaced%} or {@code %added%} is repeated for each such artifact, and one that
 * starts with {@code ?} is there only if something is added.
 */
enum Block {
    MAVEN,
    KOTLIN,
    GROOVY;

    /** @param added our artifacts that no dependency on JCuda leads to */
    String text(List<String> added) {
        return template().lines().flatMap(line -> expand(line, added)).collect(Collectors.joining("\n"));
    }

    private static Stream<String> expand(String line, List<String> added) {
        if (line.contains("%replaced%")) {
            return Replacements.ALL.stream()
                    .sorted(Comparator.comparing(Replaced::successor))
                    .map(each -> line.replace("%replaced%", each.artifact()).replace("%successor%", each.successor()));
        } else if (line.contains("%added%")) {
            return added.stream().map(artifact -> line.replace("%added%", artifact));
        } else if (line.startsWith("?")) {
            return added.isEmpty() ? Stream.empty() : Stream.of(line.substring(1));
        }
        return Stream.of(line);
    }

    private String template() {
        try (InputStream content = Objects.requireNonNull(Block.class.getResourceAsStream("block." + this))) {
            return new String(content.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As the option {@code --block} takes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
