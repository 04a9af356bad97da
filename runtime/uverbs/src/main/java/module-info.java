/** Opens a Linux RDMA device and hands its rings to generated queues. It needs {@code --enable-native-access}. */
module org.ringsmith.uverbs {
    requires transitive org.ringsmith.runtime;
    requires static org.jspecify;

    exports org.ringsmith.uverbs;
}
