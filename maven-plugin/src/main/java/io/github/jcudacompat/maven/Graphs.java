package io.github.jcudacompat.maven;

import java.util.List;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.eclipse.aether.graph.DependencyNode;

/** Works out what dependencies would bring into one project. It reads only POMs, so no jar of JCuda is fetched. */
record Graphs(RepositorySystem repositories, RepositorySystemSession session, MavenProject project) {
    /** One artifact of a graph, in the scope that Maven has settled on. */
    record Member(String group, String artifact, String scope, boolean optional) {}

    List<Member> broughtBy(List<Dependency> dependencies) throws DependencyCollectionException {
        DependencyManagement management = project.getDependencyManagement();
        CollectRequest request = new CollectRequest()
                .setRootArtifact(RepositoryUtils.toArtifact(project.getArtifact()))
                .setRequestContext("project")
                .setRepositories(project.getRemoteProjectRepositories())
                .setDependencies(forResolver(dependencies))
                .setManagedDependencies(forResolver(management == null ? List.of() : management.getDependencies()));
        return below(repositories.collectDependencies(session, request).getRoot());
    }

    private List<org.eclipse.aether.graph.Dependency> forResolver(List<Dependency> dependencies) {
        return dependencies.stream()
                .map(dependency -> RepositoryUtils.toDependency(dependency, session.getArtifactTypeRegistry()))
                .toList();
    }

    private static List<Member> below(DependencyNode parent) {
        return parent.getChildren().stream()
                .<Member>mapMulti((node, members) -> {
                    members.accept(new Member(
                            node.getArtifact().getGroupId(),
                            node.getArtifact().getArtifactId(),
                            node.getDependency().getScope(),
                            node.getDependency().isOptional()));
                    below(node).forEach(members);
                })
                .toList();
    }
}
