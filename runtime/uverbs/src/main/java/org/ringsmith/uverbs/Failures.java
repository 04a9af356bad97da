package org.ringsmith.uverbs;

/** Words the kernel's refusals. One error number means different things, and has different cures, in different calls. */
final class Failures {
    private Failures() {}

    static IllegalStateException closed(String what) {
        return new IllegalStateException(what + " is closed");
    }

    static UverbsException opening(DeviceInfo device, int errno) {
        String cure = switch (errno) {
            case Libc.ENOENT -> "Let udev create the node; in a container, pass it in with --device " + device.node();
            case Libc.EACCES, Libc.EPERM ->
                "Give this user read and write permission for it, by a udev rule or by joining its group";
            default -> "";
        };
        return of("open " + device.node(), errno, cure);
    }

    static UverbsException gettingContext(DeviceInfo device, String driver, int errno) {
        String cure = switch (errno) {
            case Libc.ENOTTY, Libc.EPROTONOSUPPORT ->
                device.node() + " does not take the uverbs ioctl; use Linux 5.0 or later";
            case Libc.EINVAL -> "Its driver is probably not " + driver + "; use the attachment for its driver";
            default -> "";
        };
        return of("open " + device.name(), errno, cure);
    }

    static UverbsException registering(long byteSize, int errno) {
        String cure = switch (errno) {
            case Libc.ENOMEM, Libc.EPERM ->
                "All registered memory counts against the locked-memory limit; raise it with ulimit -l,"
                        + " memlock in /etc/security/limits.conf, or LimitMEMLOCK in a systemd unit";
            case Libc.EFAULT -> "The kernel cannot pin these pages; use memory from an Arena, not a mapped file";
            default -> "";
        };
        return of("register " + byteSize + " bytes", errno, cure);
    }

    static UverbsException initializing(String device, Transport transport, int errno) {
        boolean privileged = errno == Libc.EPERM && transport.qkey() < 0;
        return of(
                "initialize a QP on " + device,
                errno,
                privileged ? "A key with its top bit set takes CAP_NET_RAW; choose one below 0x80000000" : "");
    }

    static UverbsException routing(String action, Gid from, int errno) {
        String cure = switch (errno) {
            case Libc.ENETUNREACH, Libc.ETIMEDOUT, Libc.EINVAL ->
                "Check that the peer's GID can be reached from " + from
                        + ", or choose another with DeviceOptions.withGidIndex";
            default -> "";
        };
        return of(action, errno, cure);
    }

    static UverbsException ringing(int errno) {
        String cure = switch (errno) {
            case Libc.EINVAL -> "Connect a QP before publishing sends";
            case Libc.EACCES -> "The process has changed its credentials; open the device after that";
            default -> "";
        };
        return of("ring the doorbell", errno, cure);
    }

    static UverbsException of(String action, int errno) {
        return of(action, errno, "");
    }

    /** With no cure, gives one that holds for every call, if there is one. */
    static UverbsException of(String action, int errno, String cure) {
        String advice = switch (errno) {
            case Libc.EIO -> "The device has been removed or reset; close it and open it again";
            case Libc.EMFILE -> "Each completion queue takes a file descriptor; raise ulimit -n";
            default -> cure;
        };
        return new UverbsException(
                "cannot " + action + ": " + Libc.strerror(errno) + (advice.isEmpty() ? "" : ". " + advice), errno);
    }
}
