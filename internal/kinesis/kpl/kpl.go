// Package kpl packs and unpacks the Kinesis Producer Library's aggregated records.
//
// Such a record is four magic bytes, a protobuf message and the message's MD5:
//
//	AggregatedRecord { repeated string partition_key_table = 1; repeated Record records = 3; ... }
//	Record           { uint64 partition_key_index = 1; bytes data = 3; ... }
package kpl

import (
	"bytes"
	"crypto/md5"
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
)

const magic = "\xf3\x89\x9a\xc2"

const (
	keyTableField protowire.Number = 1
	recordsField  protowire.Number = 3
	keyIndexField protowire.Number = 1
	dataField     protowire.Number = 3
)

// Overhead bounds the bytes that Pack adds to each message.
const Overhead = 12

// Pack returns one record that holds the messages, all under one partition key.
func Pack(key string, messages [][]byte) []byte {
	record := protowire.AppendString(protowire.AppendTag([]byte(magic), keyTableField, protowire.BytesType), key)
	var inner []byte
	for _, message := range messages {
		inner = protowire.AppendVarint(protowire.AppendTag(inner[:0], keyIndexField, protowire.VarintType), 0)
		inner = protowire.AppendBytes(protowire.AppendTag(inner, dataField, protowire.BytesType), message)
		record = protowire.AppendBytes(protowire.AppendTag(record, recordsField, protowire.BytesType), inner)
	}
	sum := md5.Sum(record[len(magic):])
	return append(record, sum[:]...)
}

// Unpack appends a record's messages, which share its memory, to messages. A record that is not
// aggregated is its own one message. A damaged one adds nothing.
func Unpack(messages [][]byte, record []byte) ([][]byte, error) {
	body, aggregated := bytes.CutPrefix(record, []byte(magic))
	if !aggregated {
		return append(messages, record), nil
	}
	end := len(body) - md5.Size
	if end < 0 || md5.Sum(body[:end]) != [md5.Size]byte(body[end:]) {
		return messages, errors.New("an aggregated record fails its checksum")
	}
	unpacked := messages
	err := eachValue(body[:end], recordsField, func(inner []byte) error {
		var message []byte
		err := eachValue(inner, dataField, func(data []byte) error {
			message = data
			return nil
		})
		unpacked = append(unpacked, message)
		return err
	})
	if err != nil {
		return messages, fmt.Errorf("an aggregated record is malformed: %w", err)
	}
	return unpacked, nil
}

// eachValue calls f with every value of a length-delimited field, and skips the other fields.
func eachValue(message []byte, field protowire.Number, f func([]byte) error) error {
	for len(message) > 0 {
		number, kind, tagSize := protowire.ConsumeTag(message)
		if tagSize < 0 {
			return protowire.ParseError(tagSize)
		}
		message = message[tagSize:]
		size := protowire.ConsumeFieldValue(number, kind, message)
		if size < 0 {
			return protowire.ParseError(size)
		}
		if number == field && kind == protowire.BytesType {
			value, _ := protowire.ConsumeBytes(message)
			if err := f(value); err != nil {
				return err
			}
		}
		message = message[size:]
	}
	return nil
}
