package io.github.jcudacompat.cli.internal.check;

import io.github.jcudacompat.cli.internal.check.input.InputFile;
import io.github.jcudacompat.cli.internal.check.input.UnreadableInput;
import io.github.jcudacompat.nd4j.internal.Releases;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The releases of nd4j's back end for JCuda that are among the inputs. */
final class Nd4jReleases {
    private static final String ADAPTER = "jcuda-compat-nd4j";
    private static final int MAX_BYTES = 1 << 16;
    private static final Map<String, String> REMEDIES = Table.read("nd4j.txt");
    private static final String WORKS = "It works";

    private final Set<String> versions = new TreeSet<>();

    void add(InputFile file) throws IOException {
        if (Releases.isDescription(file.name()) && file.size() <= MAX_BYTES) {
            try {
                versions.add(Releases.versionIn(new ByteArrayInputStream(file.bytes())));
            } catch (IllegalArgumentException e) {
                throw new UnreadableInput("it is not a file of properties");
            }
        }
    }

    /** Our artifacts that they need. */
    List<String> adapters() {
        return versions.stream().anyMatch(Releases.SUPPORTED::contains) ? List.of(ADAPTER) : List.of();
    }

    List<CheckReport.Nd4j> findings() {
        return versions.stream()
                .map(version -> {
                    String key = Releases.SUPPORTED.contains(version) ? "supported" : version;
                    String remedy = REMEDIES.getOrDefault(key, REMEDIES.getOrDefault("other", ""));
                    return new CheckReport.Nd4j(version, remedy.startsWith(WORKS), remedy);
                })
                .toList();
    }
}
