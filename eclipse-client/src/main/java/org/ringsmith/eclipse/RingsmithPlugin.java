package org.ringsmith.eclipse;

import java.util.Objects;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.Plugin;
import org.eclipse.core.runtime.preferences.DefaultScope;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.ringsmith.eclipse.server.Server;

/** Owns the language server, which lives no longer than the plug-in. */
public final class RingsmithPlugin extends Plugin {
    public static final String ID = "org.ringsmith.eclipse";
    public static final String JAVA_HOME_PREFERENCE = "javaHome";
    public static final String IMPORT_PATH_PREFERENCE = "importPath";
    static final String OFFSETS_PREFERENCE = "showOffsets";

    private static volatile @Nullable Server server;

    @Override
    public void start(BundleContext context) throws Exception {
        super.start(context);
        DefaultScope.INSTANCE.getNode(ID).putBoolean(OFFSETS_PREFERENCE, true);
        Server created = new Server();
        server = created;
        InstanceScope.INSTANCE.getNode(ID).addPreferenceChangeListener(event -> {
            if (event.getKey().equals(OFFSETS_PREFERENCE)) {
                created.announceChange();
            } else {
                created.restartIfUsed();
            }
        });
    }

    @Override
    public void stop(BundleContext context) throws Exception {
        server().close();
        super.stop(context);
    }

    public static Server server() {
        return Objects.requireNonNull(server, "the plug-in has not started");
    }

    public static String preference(String key) {
        return Platform.getPreferencesService().getString(ID, key, "", null).strip();
    }

    public static boolean showsOffsets() {
        return Boolean.parseBoolean(preference(OFFSETS_PREFERENCE));
    }

    public static void warn(String message, @Nullable Throwable cause) {
        ILog.of(RingsmithPlugin.class).warn(message, cause);
    }
}
