/** What generated code needs when it runs. It depends on nothing but the JDK. */
@SuppressWarnings("module") // The module that the last export names is built later.
module org.ringsmith.runtime {
    requires static org.jspecify;

    exports org.ringsmith.runtime;
    exports org.ringsmith.runtime.codec;
    exports org.ringsmith.runtime.device;
    exports org.ringsmith.runtime.loopback;
    exports org.ringsmith.runtime.support;
    exports org.ringsmith.runtime.registration to
            org.ringsmith.uverbs;
}
