package org.ringsmith.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.DependencyRequest;
import org.ringsmith.dsl.InputException;

/** Where each side of a diff seeks what it imports from other projects. */
final class Dependencies {
    private static final String PLUGIN = "org.ringsmith:ringsmith-maven-plugin";
    private static final Set<String> COMPILE_TIME = Set.of("compile", "provided", "system");

    private final DiffMojo mojo;
    /** The places of siblings, and of other projects of the same group, which tend to change together with this one. */
    private final List<Path> kin = new ArrayList<>();

    Dependencies(DiffMojo mojo) {
        this.mojo = mojo;
    }

    /** A sibling in the reactor is read from its sources, which need no build and which git has an old version of. */
    List<Path> current() throws DependencyResolutionException {
        DependencyResolutionRequest request = new DefaultDependencyResolutionRequest(
                        mojo.project, mojo.repositorySession)
                .setResolutionFilter((node, parents) ->
                        isForCompiling(node) && sibling(node.getArtifact()).isEmpty());
        List<Path> places = new ArrayList<>();
        addPlaces(mojo.dependenciesResolver.resolve(request).getDependencyGraph(), places);
        return places;
    }

    /** In the order of the class path. */
    private void addPlaces(DependencyNode node, List<Path> places) {
        if (isForCompiling(node)) {
            Artifact artifact = node.getArtifact();
            Optional<MavenProject> sibling = sibling(artifact);
            List<Path> found = sibling.isPresent()
                    ? placesOf(sibling.get())
                    : List.of(artifact.getFile().toPath());
            places.addAll(found);
            if (sibling.isPresent() || artifact.getGroupId().equals(mojo.project.getGroupId())) {
                kin.addAll(found);
            }
        }
        node.getChildren().forEach(child -> addPlaces(child, places));
    }

    private static boolean isForCompiling(DependencyNode node) {
        return node.getDependency() != null
                && COMPILE_TIME.contains(node.getDependency().getScope());
    }

    boolean isKin(Path file) {
        return holds(kin, file);
    }

    /** Whether the file is in one of these folders or jars. */
    static boolean holds(List<Path> places, Path file) {
        return places.stream().anyMatch(place -> file.startsWith(place) || file.startsWith(place + "!"));
    }

    /** A released jar, by a version of this project or by its coordinates. */
    Artifact release(String name) throws RepositoryException, InputException {
        if (!name.matches("[^: ]+(:[^: ]+:[^: ]+)?")) {
            throw new InputException("baselineArtifact is '" + name + "', not a version or group:artifact:version");
        }
        String prefix = name.contains(":") ? "" : mojo.project.getGroupId() + ":" + mojo.project.getArtifactId() + ":";
        ArtifactRequest request = new ArtifactRequest(
                new DefaultArtifact(prefix + name), mojo.project.getRemoteProjectRepositories(), null);
        return mojo.repositorySystem.resolveArtifact(withoutReactor(), request).getArtifact();
    }

    /** The jars that a release was compiled with, as its POM tells. */
    List<Path> of(Artifact release) throws RepositoryException {
        RepositorySystemSession session = withoutReactor();
        List<RemoteRepository> remotes = new ArrayList<>(mojo.project.getRemoteProjectRepositories());
        ArtifactDescriptorResult pom = mojo.repositorySystem.readArtifactDescriptor(
                session, new ArtifactDescriptorRequest(release, remotes, null));
        remotes.addAll(mojo.repositorySystem.newResolutionRepositories(session, pom.getRepositories()));
        List<Dependency> direct = pom.getDependencies().stream()
                .filter(dependency -> COMPILE_TIME.contains(dependency.getScope()))
                .toList();
        CollectRequest graph =
                new CollectRequest(direct, pom.getManagedDependencies(), remotes).setRootArtifact(release);
        return mojo
                .repositorySystem
                .resolveDependencies(session, new DependencyRequest(graph, null))
                .getArtifactResults()
                .stream()
                .map(result -> result.getArtifact().getFile().toPath())
                .toList();
    }

    /** Or a baseline of the project's own version would be the project itself. */
    private RepositorySystemSession withoutReactor() {
        return new DefaultRepositorySystemSession(mojo.repositorySession).setWorkspaceReader(null);
    }

    /** Among all the modules, also those that {@code -pl} leaves out. */
    private Optional<MavenProject> sibling(Artifact artifact) {
        return Objects.requireNonNullElse(mojo.session.getAllProjects(), List.<MavenProject>of()).stream()
                .filter(module -> module.getGroupId().equals(artifact.getGroupId())
                        && module.getArtifactId().equals(artifact.getArtifactId())
                        && module.getVersion().equals(artifact.getBaseVersion()))
                .findFirst();
    }

    /** Its output comes last, for descriptions that its build makes or copies. */
    private List<Path> placesOf(MavenProject module) {
        Set<String> folders = new LinkedHashSet<>();
        Plugin plugin = module.getPlugin(PLUGIN);
        if (plugin != null) {
            plugin.getExecutions()
                    .forEach(execution -> sourceDirectory(execution).ifPresent(folders::add));
            sourceDirectory(plugin).ifPresent(folders::add);
        }
        folders.add(module.getProperties().getProperty("ringsmith.sourceDirectory", "src/main/wqe"));
        module.getResources().forEach(resource -> folders.add(resource.getDirectory()));
        folders.add(module.getBuild().getOutputDirectory());
        return folders.stream()
                .map(folder -> module.getBasedir().toPath().resolve(folder).normalize())
                .toList();
    }

    private static Optional<String> sourceDirectory(ConfigurationContainer container) {
        return container.getConfiguration() instanceof Xpp3Dom settings
                ? Optional.ofNullable(settings.getChild("sourceDirectory")).map(Xpp3Dom::getValue)
                : Optional.empty();
    }
}
