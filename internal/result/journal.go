package result

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"
)

// A Journal saves each network's outcome as soon as it is finished, so that an
// interrupted job can continue. It is only ever added to, and is never synced: what a
// kill or a loss of power tears fails its checksum, and is done again.
type Journal[T any] struct {
	// Unusable says how the work that was found in the folder differs from this job, if it does.
	Unusable []string

	folder *Folder
	head   journalHead
	keys   map[int]NetworkKey
	codec  Codec[T]

	mutex sync.Mutex
	whole int64 // bytes that are known to be good
	file  *os.File
	err   error
}

type journalHead struct {
	Version string
	Job     Job
}

// An Undertaking is all that decides the outcomes of some networks, and no more, so
// that they outlast a change to another network or to what is done with them.
type Undertaking struct {
	Version string
	// Shared has the settings and files that bear on every network.
	Shared Job
	// Keys are those of the networks to be done, by index.
	Keys map[int]NetworkKey
}

// A NetworkKey is a network's name and the digest of its file. In a journal, one comes before each outcome.
type NetworkKey struct{ Name, Digest string }

// OpenJournal passes what earlier runs finished of an undertaking to use, in the order
// in which it was saved. Other work that is there stays until the first is added. Close it before committing.
func OpenJournal[T any](f *Folder, u Undertaking, codec Codec[T], use func(network int, value T) error) (*Journal[T], error) {
	j := &Journal[T]{folder: f, head: journalHead{u.Version, u.Shared}, keys: u.Keys, codec: codec}
	file, err := os.Open(f.work(journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	} else if err != nil {
		return nil, f.failure(err)
	}
	defer file.Close()
	records, err := readRecords(file)
	if err != nil {
		return nil, f.failure(err)
	}
	return j, j.replay(records, use)
}

func (j *Journal[T]) replay(records *recordReader, use func(network int, value T) error) error {
	var earlier journalHead
	size := records.left
	if readable := records.nextOpening(&earlier) == nil; !readable {
		return nil
	}
	if j.Unusable = j.head.Job.differences(earlier.Job); j.Unusable == nil && earlier.Version != j.head.Version {
		j.Unusable = []string{otherVersion}
	}
	wanted := map[NetworkKey]int{}
	for network, key := range j.keys {
		wanted[key] = network
	}
	saved := 0
	for ; j.Unusable == nil; saved++ {
		j.whole = size - records.left
		var key NetworkKey
		if records.nextOpening(&key) != nil {
			break
		}
		_, value, err := nextValue(records, j.codec)
		if err != nil {
			break
		}
		if network, isWanted := wanted[key]; isWanted {
			delete(wanted, key)
			if err := use(network, value); err != nil {
				return err
			}
		}
	}
	if saved > 0 && len(wanted) == len(j.keys) {
		j.Unusable = []string{"other inputs"}
	}
	return nil //nolint:nilerr // what can't be read is done again
}

func nextValue[T any](records *recordReader, codec Codec[T]) (network int, value T, err error) {
	network, content, err := records.next()
	if err == nil {
		value, err = codec.Unpack(content)
	}
	return network, value, err
}

// Add saves a network's outcome. Goroutines may add at once.
func (j *Journal[T]) Add(network int, value T) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.file == nil && j.err == nil {
		j.err = j.start()
	}
	if j.err == nil {
		j.err = writeRecord(j.file, opening, j.keys[network])
	}
	if j.err == nil {
		j.err = writeRecord(j.file, network, j.codec.Pack(value))
	}
	return j.folder.failure(j.err)
}

func (j *Journal[T]) start() (err error) {
	if j.file, err = os.OpenFile(j.folder.work(journalName), os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	if err := j.file.Truncate(j.whole); err != nil {
		return err
	}
	if j.whole > 0 {
		_, err = j.file.Seek(j.whole, io.SeekStart)
		return err
	}
	j.folder.beganJournal = true
	return writeRecord(j.file, opening, j.head)
}

// Close releases the file, which stays until the result is committed or the job is abandoned.
func (j *Journal[T]) Close() {
	if j.file != nil {
		_ = j.file.Close() // what did not reach the disk is done again
	}
}

// Abandon removes the journal of a job that has failed, unless an earlier run began it or the
// work took long enough to be missed. It reports whether a journal is left.
func (f *Folder) Abandon(spent time.Duration) (kept bool) {
	if f.beganJournal && spent < 10*time.Second {
		_ = os.Remove(f.work(journalName))
	}
	return exists(f.work(journalName))
}
