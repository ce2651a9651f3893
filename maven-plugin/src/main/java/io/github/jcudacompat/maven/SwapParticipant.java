package io.github.jcudacompat.maven;

import java.util.Objects;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the dependencies of each project that has this plugin, before any goal sees them. A BOM cannot do that:
 * dependency management changes the version or the scope of an artifact, but cannot put another in its place.
 */
public final class SwapParticipant extends AbstractMavenLifecycleParticipant {
    private static final String PLUGIN = "jcuda-compat-maven-plugin";

    /** Maven sets it, as {@code components.xml} asks. */
    private @Nullable RepositorySystem repositories;

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            Plugin plugin = project.getPlugin(Swap.OUR_GROUP + ":" + PLUGIN);
            if (plugin == null) {
                continue;
            }
            Graphs graphs = new Graphs(Objects.requireNonNull(repositories), session.getRepositorySession(), project);
            try {
                Swap swap = new Swap(Configuration.of(plugin), graphs);
                project.setDependencies(swap.appliedTo(project));
            } catch (DependencyCollectionException | IllegalArgumentException e) {
                throw new MavenExecutionException(PLUGIN + " in " + project.getArtifactId() + ": " + e.getMessage(), e);
            }
        }
    }
}
