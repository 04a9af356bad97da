package org.ringsmith.examples.nvme;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.devices.nvme.Outcome;
import org.ringsmith.examples.nvme.Controller.Namespace;
import org.ringsmith.examples.nvme.PciDevice.Dma;
import org.ringsmith.runtime.Post;

/** Moves a whole namespace to or from memory, in small pieces in random order, and keeps the rings full meanwhile. */
final class Transfers {
    private final Namespace disk;
    private final List<NvmeSubmissionQueue> sqs;
    private final NvmeCompletionQueue cq;
    private final Random random = new Random(1);

    /** How many commands ran, and the most that were outstanding together. */
    record Counts(int commands, int mostOutstanding) {}

    private record Piece(long firstBlock, int blocks) {}

    private interface Command {
        int post(
                NvmeSubmissionQueue sq, long cookie, int nsid, long lba, int blocks, boolean fua, long prp1, long prp2);
    }

    Transfers(Namespace disk, List<NvmeSubmissionQueue> sqs, NvmeCompletionQueue cq) {
        this.disk = disk;
        this.sqs = sqs;
        this.cq = cq;
    }

    Counts write(Dma from) throws IOException, InterruptedException {
        return run(NvmeSubmissionQueue::write, from);
    }

    Counts read(Dma to) throws IOException, InterruptedException {
        return run(NvmeSubmissionQueue::read, to);
    }

    private Counts run(Command command, Dma buffer) throws IOException, InterruptedException {
        List<Piece> pieces = pieces();
        BitSet outstanding = new BitSet();
        int posted = 0;
        int mostOutstanding = 0;
        while (posted < pieces.size() || !outstanding.isEmpty()) {
            for (NvmeSubmissionQueue sq : sqs) {
                while (posted < pieces.size() && post(command, sq, posted, pieces.get(posted), buffer)) {
                    outstanding.set(posted++);
                }
                sq.publish();
            }
            mostOutstanding = Math.max(mostOutstanding, outstanding.cardinality());
            if (!cq.awaitNext(Controller.TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("the commands " + outstanding + " do not complete");
            }
            do {
                int cookie = (int) cq.cookie();
                if (cq.outcome() != Outcome.OK || !outstanding.get(cookie)) {
                    throw new IOException("of the commands " + outstanding + ", " + cookie + " gave " + cq.outcome());
                }
                outstanding.clear(cookie);
            } while (cq.next());
            cq.publish();
        }
        return new Counts(posted, mostOutstanding);
    }

    /** Gives false if the ring is full. */
    private boolean post(Command command, NvmeSubmissionQueue sq, int cookie, Piece piece, Dma buffer) {
        long start = buffer.address() + piece.firstBlock() * disk.blockSize();
        long nextPage = (start / PciDevice.PAGE_SIZE + 1) * PciDevice.PAGE_SIZE;
        long second = start + (long) piece.blocks() * disk.blockSize() > nextPage ? nextPage : 0;
        int code = command.post(sq, cookie, disk.id(), piece.firstBlock(), piece.blocks(), false, start, second);
        if (code != Post.OK && code != Post.FULL) {
            throw new IllegalStateException("the queue refuses " + piece);
        }
        return code == Post.OK;
    }

    /** None is longer than a page, so each lies in at most two and needs no list of pages. */
    private List<Piece> pieces() {
        List<Piece> pieces = new ArrayList<>();
        long block = 0;
        while (block < disk.blocks()) {
            int blocks = 1 + random.nextInt(PciDevice.PAGE_SIZE / disk.blockSize());
            pieces.add(new Piece(block, (int) Math.min(blocks, disk.blocks() - block)));
            block += blocks;
        }
        Collections.shuffle(pieces, random);
        return pieces;
    }
}
