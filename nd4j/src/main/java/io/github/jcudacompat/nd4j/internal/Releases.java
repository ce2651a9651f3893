package io.github.jcudacompat.nd4j.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** The releases of nd4j that this back end has been tested with. */
public final class Releases {
    /** Their versions. */
    public static final List<String> SUPPORTED = List.of("0.4-rc1.1", "0.4-rc3.7");

    private static final String DESCRIPTION = "META-INF/maven/org.nd4j/nd4j-jcublas-common/pom.properties";

    private static final Pattern ANY_DESCRIPTION =
            Pattern.compile("META-INF/maven/org\\.nd4j/nd4j-jcublas[^/]*/pom\\.properties$");

    private Releases() {}

    /** Says whether a file has the version of nd4j's back end for JCuda, under any name that this has had. */
    public static boolean isDescription(String fileName) {
        return ANY_DESCRIPTION.matcher(fileName).find();
    }

    static boolean isSupportedIn(ClassLoader loader) {
        try (InputStream content = loader.getResourceAsStream(DESCRIPTION)) {
            return content != null && SUPPORTED.contains(versionIn(content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the {@code pom.properties} that Maven puts into a jar. */
    public static String versionIn(InputStream description) throws IOException {
        Properties properties = new Properties();
        properties.load(description);
        return properties.getProperty("version", "unknown");
    }
}
