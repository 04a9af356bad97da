package org.ringsmith.replay;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Destination;

/** The address handles that a trace declares, and where its datagrams go. */
public final class Destinations {
    private static final int QP_NUMBER_BITS = 24;

    private final Map<String, AddressHandle> handles = new HashMap<>();

    public Destinations(Node header) {
        header.members("ahs").forEach((name, ah) -> {
            byte[] bytes = ah.get("handle").bytes();
            if (bytes.length > AddressHandle.MAX_SIZE) {
                throw ah.get("handle").expected("at most " + AddressHandle.MAX_SIZE + " bytes");
            }
            handles.put(name, AddressHandle.of(MemorySegment.ofArray(bytes)));
        });
    }

    public Destination of(Node wr) {
        int qpNum = (int) wr.unsigned("remote_qpn", QP_NUMBER_BITS);
        int qkey = (int) wr.unsigned("remote_qkey", Integer.SIZE);
        return new Destination(wr.get("ah").among(handles), qpNum, qkey);
    }
}
