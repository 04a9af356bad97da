/** What generated code needs when it runs. It depends on nothing but the JDK. */
module org.ringsmith.runtime {
    requires static org.jspecify;

    exports org.ringsmith.runtime;
    exports org.ringsmith.runtime.device;
    exports org.ringsmith.runtime.loopback;
    exports org.ringsmith.runtime.support;
}
