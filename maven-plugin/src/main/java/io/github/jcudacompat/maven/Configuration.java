package io.github.jcudacompat.maven;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Plugin;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * The plugin's block in a POM. {@code jcuda-compat check} writes it from the libraries' descriptions, so that the
 * plugin need not know any library.
 *
 * @param version that of the plugin, and so of all our artifacts
 * @param successors our artifact for each of JCuda's
 * @param added our artifacts that are needed whatever the dependencies say
 */
record Configuration(String version, Map<String, String> successors, List<String> added) {
    private static final String REMEDY = " 'jcuda-compat check' prints the whole block.";

    static Configuration of(Plugin plugin) {
        Map<String, String> successors = new LinkedHashMap<>();
        List<String> added = new ArrayList<>();
        if (plugin.getConfiguration() instanceof Xpp3Dom configuration) {
            for (Xpp3Dom setting : configuration.getChildren()) {
                List<Xpp3Dom> entries = List.of(setting.getChildren());
                if (entries.isEmpty()
                        && setting.getValue() != null
                        && !setting.getValue().isBlank()) {
                    throw new IllegalArgumentException(
                            "<" + setting.getName() + "> has text in place of elements." + REMEDY);
                }
                switch (setting.getName()) {
                    case "replace" -> entries.forEach(entry -> successors.put(entry.getName(), artifactIn(entry)));
                    case "add" -> entries.forEach(entry -> added.add(artifactIn(entry)));
                    default ->
                        throw new IllegalArgumentException(
                                "<" + setting.getName() + "> is neither <replace> nor <add>." + REMEDY);
                }
            }
        }
        if (successors.isEmpty()) {
            throw new IllegalArgumentException("The configuration has nothing to <replace>." + REMEDY);
        }
        return new Configuration(plugin.getVersion(), successors, added);
    }

    /** JCuda's artifacts that must go. */
    List<String> removed() {
        List<String> all = new ArrayList<>();
        successors.keySet().forEach(artifact -> all.addAll(List.of(artifact, artifact + "-natives")));
        return all;
    }

    private static String artifactIn(Xpp3Dom entry) {
        String name = entry.getValue();
        if (name == null || !name.matches("jcuda-compat-[\\w-]+")) {
            throw new IllegalArgumentException(
                    "<" + entry.getName() + "> must name an artifact such as jcuda-compat-core." + REMEDY);
        }
        return name;
    }
}
