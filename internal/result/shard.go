package result

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/bits"
	"os"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/words"
)

// A Shard is one of several jobs that share the networks of the same inputs.
type Shard struct {
	Number int `json:"number"` // from 1
	Of     int `json:"of"`
	// Samples stand in for the digests of the inputs, since a shard has only those of its own files.
	Samples []string `json:"samples"`
}

// maxShards is the most that a job can be cut into.
const maxShards = 1_000_000

// Check says what is wrong with a shard's numbers, if anything.
func (s *Shard) Check() error {
	if s.Of < 1 || s.Of > maxShards || s.Number < 1 || s.Number > s.Of {
		return fmt.Errorf("in I/N, I must be 1 to N, and N 1 to %s", words.Number(maxShards))
	}
	return nil
}

// String returns "I/N", or nothing if there is no shard.
func (s *Shard) String() string {
	if s == nil {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Number, s.Of)
}

// Range returns the indices of the shard's networks, which are all of them if there is no
// shard. They are neighbours, so that they lie in as few files as they can.
func (s *Shard) Range(networks int) (first, end int) {
	if s == nil {
		return 0, networks
	}
	return (s.Number - 1) * networks / s.Of, s.Number * networks / s.Of
}

func (s *Shard) sample(input int) string {
	if s == nil || input >= len(s.Samples) {
		return ""
	}
	return s.Samples[input]
}

// Files lists all the inputs, with digests of those that the shard reads, and takes its samples.
func (s *Shard) Files(ctx context.Context, in *input.Inputs, threads int) ([]input.File, error) {
	if s == nil {
		return in.Files(ctx)
	}
	first, end := s.Range(len(in.Names))
	files, err := in.FilesOf(ctx, first, end)
	if err != nil {
		return nil, err
	}
	s.Samples = make([]string, len(files))
	return files, parallel.NewPool(threads).For(ctx, len(files), func(i int) (err error) {
		s.Samples[i], err = sample(files[i].Path)
		return err
	})
}

const sampledBlocks, blockBytes = 32, 4096

// sample returns a file's size, and a checksum of all of it if it is small, or else of some blocks.
// They are unevenly spaced, since even steps can meet only the empty corners of a scan's volumes. A pipe has none.
func sample(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	size, offsets := info.Size(), []int64{0}
	if size > sampledBlocks*blockBytes {
		size = blockBytes
		last := info.Size() - size
		for offsets = append(offsets, last); len(offsets) < sampledBlocks; {
			const goldenShare = 0x9e3779b97f4a7c15 // of 2^64
			offset, _ := bits.Mul64(uint64(len(offsets))*goldenShare, uint64(last))
			offsets = append(offsets, int64(offset))
		}
	}
	block, sum := make([]byte, size), crc32.New(castagnoli)
	for _, offset := range offsets {
		if _, err := file.ReadAt(block, offset); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		sum.Write(block)
	}
	return fmt.Sprintf("%d:%08x", info.Size(), sum.Sum32()), nil
}
