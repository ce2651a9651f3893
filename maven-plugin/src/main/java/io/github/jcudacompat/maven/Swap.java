package io.github.jcudacompat.maven;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Exclusion;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.collection.DependencyCollectionException;

/** The dependencies of one project, with our artifacts in place of JCuda's. */
final class Swap {
    static final String OUR_GROUP = "io.github.jcudacompat";
    private static final String UPSTREAM_GROUP = "org.jcuda";
    private static final String COMPILE = "compile";

    private final Configuration configuration;
    private final Graphs graphs;
    /** By their management keys. */
    private final Map<String, Dependency> ours = new LinkedHashMap<>();

    Swap(Configuration configuration, Graphs graphs) {
        this.configuration = configuration;
        this.graphs = graphs;
    }

    /** Ours come first, since another jar may have JCuda's classes inside. */
    List<Dependency> appliedTo(MavenProject project) throws DependencyCollectionException {
        if (!project.getPackaging().equals("pom")) {
            configuration.added().forEach(artifact -> need(ourArtifact(artifact, COMPILE, false)));
        }
        List<Dependency> others = new ArrayList<>();
        for (Dependency declared : project.getDependencies()) {
            if (declared.getGroupId().equals(OUR_GROUP)) {
                need(ofOurVersion(declared).clone());
            } else if (!declared.getGroupId().equals(UPSTREAM_GROUP)
                    || !configuration.removed().contains(declared.getArtifactId())) {
                others.add(withExclusions(declared));
            }
        }
        for (Graphs.Member member : graphs.broughtBy(project.getDependencies())) {
            String successor = configuration.successors().get(member.artifact());
            if (member.group().equals(UPSTREAM_GROUP) && successor != null) {
                need(ourArtifact(successor, member.scope(), member.optional()));
            }
        }
        widenForEachOther();
        List<Dependency> all = new ArrayList<>(ours.values());
        all.addAll(others);
        return all;
    }

    /** The scope of a direct dependency wins, even where another artifact needs it in a wider one. */
    private void widenForEachOther() throws DependencyCollectionException {
        for (Dependency dependency : List.copyOf(ours.values())) {
            for (Graphs.Member member : graphs.broughtBy(List.of(dependency))) {
                Dependency brought = ourArtifact(member.artifact(), member.scope(), member.optional());
                if (member.group().equals(OUR_GROUP) && ours.containsKey(brought.getManagementKey())) {
                    need(brought);
                }
            }
        }
    }

    private void need(Dependency dependency) {
        Dependency known = ours.putIfAbsent(dependency.getManagementKey(), dependency);
        if (known != null) {
            known.setScope(wider(known.getScope(), dependency.getScope()));
            known.setOptional(known.isOptional() && dependency.isOptional());
        }
    }

    /** The narrowest scope that is on each class path that either is on. */
    private static String wider(String one, String other) {
        if (one.equals(other) || other.equals("test")) {
            return one;
        }
        return one.equals("test") ? other : COMPILE;
    }

    private Dependency ourArtifact(String artifact, String scope, boolean optional) {
        Dependency dependency = new Dependency();
        dependency.setGroupId(OUR_GROUP);
        dependency.setArtifactId(artifact);
        dependency.setVersion(configuration.version());
        // A jar that was named by its path, in the scope "system", has no such path for ours.
        dependency.setScope(Set.of("provided", "runtime", "test").contains(scope) ? scope : COMPILE);
        dependency.setOptional(optional);
        return dependency;
    }

    /** Our artifacts use each other's internals, which change between versions. */
    private Dependency ofOurVersion(Dependency declared) {
        if (!declared.getVersion().equals(configuration.version())) {
            throw new IllegalArgumentException(declared.getArtifactId() + " has the version " + declared.getVersion()
                    + ", and the plugin has " + configuration.version() + ". Give them the same.");
        }
        return declared;
    }

    private Dependency withExclusions(Dependency declared) {
        Dependency dependency = declared.clone();
        for (String artifact : configuration.removed()) {
            Exclusion exclusion = new Exclusion();
            exclusion.setGroupId(UPSTREAM_GROUP);
            exclusion.setArtifactId(artifact);
            dependency.addExclusion(exclusion);
        }
        return dependency;
    }
}
