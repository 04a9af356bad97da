package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.NEXT;
import static org.ringsmith.eclipse.workbench.Fixture.awaitError;
import static org.ringsmith.eclipse.workbench.Fixture.errors;
import static org.ringsmith.eclipse.workbench.User.eventually;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jdt.core.IClasspathContainer;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaCore;
import org.osgi.framework.BundleContext;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/** What needs the Java tools. It installs them, so it runs last, and all other checks pass without them. */
final class JavaToolsChecks {
    private JavaToolsChecks() {}

    public static void importsComeFromTheClassPath() throws Exception {
        assertThat(Platform.getBundle("org.eclipse.jdt.core")).isNull();
        IProject user = Fixture.newProject("user");
        IProject library = Fixture.newProject("library");
        try {
            IFile file = user.getFile("user.wqe");
            Fixture.write(file, "import \"acme/common.wqe\"\ndevice user { layout Entry size 4 { a: Common } }");
            addNature(user);
            awaitError(file, "common.wqe");

            install();
            JavaProjects.setUp(user, library);
            Path jar = Path.of(System.getProperty("ringsmith.results"), "acme devices.jar");
            try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
                out.putNextEntry(new ZipEntry("META-INF/ringsmith/acme/common.wqe"));
                out.write("layout Common { from_jar: le32 }".getBytes(StandardCharsets.UTF_8));
            }
            JavaProjects.dependOnJar(user, jar);
            eventually(() -> assertThat(errors(file)).isEmpty());
            Fixture.write(NEXT, "import \"acme/common.wqe\"");
            awaitError(NEXT, "common.wqe");

            BuildChecks.generateOnSave(user, true, "src-gen");
            IFile java = user.getFile("src-gen/user/Common.java");
            eventually(() -> assertThat(java.readString()).contains("setFromJar"));
            assertThat(user.getFile(".classpath").readString()).contains("kind=\"src\" path=\"src-gen\"");

            Path sources =
                    Files.createDirectories(library.getLocation().toPath().resolve("src/main/wqe/acme"));
            Files.writeString(sources.resolve("common.wqe"), "layout Common { from_project: le32 }");
            library.refreshLocal(IResource.DEPTH_INFINITE, null);
            JavaProjects.dependOnProject(user, library);
            eventually(() -> assertThat(java.readString()).contains("setFromProject"));
            Fixture.write(library.getFile("src/main/wqe/acme/common.wqe"), "layout Common { edited: le32 }");
            eventually(() -> assertThat(java.readString()).contains("setEdited"));
        } finally {
            user.delete(true, null);
            library.delete(true, null);
        }
    }

    private static void install() throws Exception {
        BundleContext context = Platform.getBundle("org.eclipse.ui").getBundleContext();
        // Above the workspace's level, so that they stop before it does.
        context.getBundle(0).adapt(FrameworkStartLevel.class).setInitialBundleStartLevel(5);
        try (Stream<Path> jars =
                Files.list(Path.of(System.getProperty("ringsmith.root"), "eclipse-client/target/java-tools"))) {
            for (Path jar : jars.toList()) {
                context.installBundle("reference:" + jar.toUri());
            }
        }
        Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getSymbolicName().equals("org.eclipse.jdt.core"))
                .findFirst()
                .orElseThrow()
                .start();
    }

    /** A class of its own, since the Java tools' classes cannot be loaded before they are installed. */
    private static final class JavaProjects {
        private static final IPath CONTAINER = IPath.fromPortableString("org.example.DEPENDENCIES");

        static void setUp(IProject user, IProject library) throws CoreException {
            addNature(library);
            JavaCore.create(library).setRawClasspath(new IClasspathEntry[0], null);
            fill(user);
            JavaCore.create(user).setRawClasspath(new IClasspathEntry[] {JavaCore.newContainerEntry(CONTAINER)}, null);
        }

        static void dependOnJar(IProject user, Path jar) throws CoreException {
            fill(user, JavaCore.newLibraryEntry(IPath.fromPath(jar), null, null));
        }

        static void dependOnProject(IProject user, IProject library) throws CoreException {
            fill(user, JavaCore.newProjectEntry(library.getFullPath()));
        }

        /** Sets a container's entries, as m2e does with a project's dependencies. */
        private static void fill(IProject user, IClasspathEntry... entries) throws CoreException {
            IClasspathContainer container = new IClasspathContainer() {
                @Override
                public IClasspathEntry[] getClasspathEntries() {
                    return entries;
                }

                @Override
                public String getDescription() {
                    return "Dependencies";
                }

                @Override
                public int getKind() {
                    return K_APPLICATION;
                }

                @Override
                public IPath getPath() {
                    return CONTAINER;
                }
            };
            JavaCore.setClasspathContainer(
                    CONTAINER, new IJavaProject[] {JavaCore.create(user)}, new IClasspathContainer[] {container}, null);
        }
    }

    /** Without the Java builder, which would only complain that there is no JRE. */
    private static void addNature(IProject project) throws CoreException {
        IProjectDescription description = project.getDescription();
        description.setNatureIds(new String[] {"org.eclipse.jdt.core.javanature"});
        project.setDescription(description, IResource.AVOID_NATURE_CONFIG, null);
    }
}
