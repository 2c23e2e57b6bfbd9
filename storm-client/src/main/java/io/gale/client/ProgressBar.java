package io.gale.client;

import java.io.PrintStream;
import org.apache.storm.StormSubmitter.ProgressListener;

/** Shows an upload's progress on one line, which it redraws. */
public final class ProgressBar implements ProgressListener {
    private static final int WIDTH = 50;

    private final PrintStream out;

    public ProgressBar(PrintStream out) {
        this.out = out;
    }

    @Override
    public void onStart(String srcFile, String targetFile, long totalBytes) {
        out.println("Uploading " + srcFile);
    }

    @Override
    public void onProgress(String srcFile, String targetFile, long bytesUploaded, long totalBytes) {
        int filled = (int) Math.min(WIDTH, WIDTH * bytesUploaded / Math.max(1, totalBytes));
        out.print("\r[" + "=".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + bytesUploaded + " / " + totalBytes);
        out.flush();
    }

    @Override
    public void onCompleted(String srcFile, String targetFile, long totalBytes) {
        out.println();
    }
}
